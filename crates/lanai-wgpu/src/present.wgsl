// Stretches a finished picture, which is sRGB and premultiplied, over the viewport.

override is_linear: bool;
override is_straight: bool;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) at: vec2f,
}

// One triangle, twice as large as the viewport.
@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Varyings {
    let at = vec2f(vec2u(corner & 1u, corner >> 1u)) * 2.0;
    return Varyings(vec4f(at * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), at);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let pixel = textureSampleLevel(picture, picture_sampler, in.at, 0.0);
    var color = saturate(pixel.rgb / max(pixel.a, 1e-6));
    if is_linear {
        color = select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color < vec3f(0.04045));
    }
    return vec4f(color * select(pixel.a, 1.0, is_straight), pixel.a);
}
