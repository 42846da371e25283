// Draws Lanai's quads, as a triangle strip of four vertices for each instance. Blend the result as
// premultiplied "over", into an 8-bit target that does not convert to sRGB. Use `fragment_linear_image` in place
// of `fragment` while sampling `image` gives linear light.

// Its first row is the picture's size and then the layers'.
@group(0) @binding(0) var<storage, read> data: array<vec4f>;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var layer: texture_2d<f32>;
// A texture of the host's, with straight alpha, and a sampler that filters and clamps.
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

// The low bits of a quad's kind are its ink.
const ATLAS = 1u;
const LAYER = 2u;
const LINEAR = 3u;
const RADIAL = 4u;
const SMOOTH = 5u;
const NEAREST = 6u;
const HOST_SMOOTH = 7u;
const HOST_NEAREST = 8u;
// A quad's rows of data are a box if it is shaped or blurred, another if it is holed, and then its ink's.
const SHAPED = 16u;
const BLURRED = 32u;
const HOLED = 64u;
const ON_LAYER = 128u;

// A box is two rows of transform, then its edges and its radii. After the transform come its blur, which is
// negative for a mask in the atlas, and for a clip the next one out.
const BOX_ROWS = 4u;

struct Varyings {
    @builtin(position) position: vec4f,
    // From the picture's pixels to the target's, and to those that the ink reads.
    @location(0) @interpolate(flat) offsets: vec4i,
    @location(1) @interpolate(flat) style: vec4u,
}

fn halves(pair: u32) -> vec2i {
    return vec2i(i32(pair << 16u) >> 16u, i32(pair) >> 16u);
}

// `place` has two corners and the two offsets. `style` has the kind, the colour, the first row and the clip.
@vertex
fn vertex(@builtin(vertex_index) corner: u32, @location(0) place: vec4u, @location(1) style: vec4u) -> Varyings {
    let is_far = vec2<bool>((corner & 1u) != 0u, (corner & 2u) != 0u);
    let pixel = select(halves(place.x), halves(place.y), is_far) + halves(place.z);
    let size = select(data[0].xy, data[0].zw, (style.x & ON_LAYER) != 0u);
    let position = vec4f(vec2f(pixel) / size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
    return Varyings(position, vec4i(halves(place.z), halves(place.w)), style);
}

fn transformed(row: u32, point: vec2f) -> vec2f {
    return data[row].xy * point.x + data[row].zw * point.y + data[row + 1u].xy;
}

// How much of a pixel a corner's arc leaves, if the pixel is `beyond` its centre. `steps` is how the box's space
// changes from pixel to pixel, with the corner's directions positive.
fn corner_coverage(beyond: vec2f, radius: f32, steps: vec4f) -> f32 {
    if radius <= 0.0 || beyond.x <= 0.0 || beyond.y <= 0.0 {
        return 1.0;
    }
    let distance = length(beyond);
    let pixel_width = length(vec2f(dot(steps.xy, beyond), dot(steps.zw, beyond))) / distance;
    return 0.5 + (radius - distance) / pixel_width;
}

// How much more than half of a pixel is inside each of two parallel edges. `slope` is how the distances to them
// change from pixel to pixel. An edge at an angle first cuts off a triangle, and then sweeps a strip.
fn edge_coverage(inside: vec2f, slope: vec2f) -> vec2f {
    let steep = max(abs(slope.x), abs(slope.y));
    let gentle = min(abs(slope.x), abs(slope.y));
    let depth = max(0.5 * (steep + gentle) - abs(inside), vec2f());
    let triangle = depth * depth / max(2.0 * gentle, 1e-9);
    return sign(inside) * (0.5 - select(depth - 0.5 * gentle, triangle, depth < vec2f(gentle)) / steep);
}

fn box_coverage(row: u32, pixel: vec2f) -> f32 {
    let at = transformed(row, pixel);
    let steps = data[row];
    let radii = data[row + 3u];
    // How far inside the left, top, right and bottom edges the pixel is.
    let inside = vec4f(at - data[row + 2u].xy, data[row + 2u].zw - at);
    let across = edge_coverage(inside.xz, steps.xz);
    let down = edge_coverage(inside.yw, steps.yw);
    let overlap = saturate(vec2f(across.x + across.y, down.x + down.y));
    let flipped = steps * vec4f(1.0, -1.0, 1.0, -1.0);
    let top = min(
        corner_coverage(radii.x - inside.xy, radii.x, steps),
        corner_coverage(radii.y - inside.zy, radii.y, flipped),
    );
    let bottom = min(
        corner_coverage(radii.z - inside.zw, radii.z, steps),
        corner_coverage(radii.w - inside.xw, radii.w, flipped),
    );
    return saturate(min(min(top, bottom), overlap.x * overlap.y));
}

// How much of a Gaussian lies between two offsets from its middle, which are in units of its deviation times √2.
fn between(offsets: vec2f) -> f32 {
    // A rational approximation of the error function, good to 0.0005.
    let x = min(abs(offsets), vec2f(8.0));
    let sum = 1.0 + x * (0.278393 + x * (0.230389 + x * (0.000972 + x * 0.078108)));
    let erf = sign(offsets) * (1.0 - 1.0 / (sum * sum * sum * sum));
    return 0.5 * (erf.y - erf.x);
}

// A blurred rectangle is a product of two error functions, so the box is summed as thin ones.
fn blur_coverage(row: u32, pixel: vec2f) -> f32 {
    let at = transformed(row, pixel);
    let deviation = data[row + 1u].z;
    let edges = data[row + 2u] - at.xyxy;
    let radii = data[row + 3u];
    let sharpness = 0.70710678 / deviation;
    let top = max(edges.y, -4.0 * deviation);
    let height = max(min(edges.w, 4.0 * deviation) - top, 0.0) / 8.0;
    var sum = 0.0;
    for (var slice = 0; slice < 8; slice++) {
        let middle = top + (f32(slice) + 0.5) * height;
        let rise = max(radii - vec2f(middle - edges.y, edges.w - middle).xxyy, vec4f());
        let inset = radii - sqrt(max(radii * radii - rise * rise, vec4f()));
        let across = vec2f(edges.x + max(inset.x, inset.w), edges.z - max(inset.y, inset.z));
        sum += between((middle + vec2f(-0.5, 0.5) * height) * sharpness) * between(across * sharpness);
    }
    return saturate(sum);
}

fn clip_coverage(first: u32, pixel: vec2f) -> f32 {
    var coverage = 1.0;
    for (var row = first; row != 0u; row = u32(data[row + 1u].w)) {
        if data[row + 1u].z < 0.0 {
            coverage *= textureLoad(atlas, vec2i(pixel + data[row + 1u].xy), 0).a;
        } else {
            coverage *= box_coverage(row, pixel);
        }
    }
    return coverage;
}

// After the transform come the number of colours and of stops. Each stop is a row of offset and one of colour.
fn gradient(row: u32, exact: f32) -> vec4f {
    let colors = data[row + 1u].z;
    let stops = u32(data[row + 1u].w);
    let offset = (clamp(floor(exact * colors), -1.0, colors) + 0.5) / colors;
    var passed = 0u;
    var end = stops;
    while passed < end {
        let middle = (passed + end) / 2u;
        if data[row + 2u + 2u * middle].x <= offset {
            passed = middle + 1u;
        } else {
            end = middle;
        }
    }
    let before = row + 2u * max(passed, 1u);
    let after = row + 2u * min(passed + 1u, stops);
    let part = saturate((offset - data[before].x) / max(data[after].x - data[before].x, 1e-9));
    return mix(data[before + 1u], data[after + 1u], part);
}

// After the transform comes the bitmap's size. Its edge pixels go on for ever.
fn bitmap(row: u32, corner: vec2i, point: vec2f, is_smooth: bool) -> vec4f {
    let last = data[row + 1u].zw - 1.0;
    let at = clamp(select(floor(point + 1.0 / 512.0), point - 0.5, is_smooth), vec2f(), last);
    let near = corner + vec2i(at);
    let far = corner + vec2i(min(at + 1.0, last));
    let part = fract(at);
    let upper = mix(textureLoad(atlas, near, 0), textureLoad(atlas, vec2i(far.x, near.y), 0), part.x);
    let lower = mix(textureLoad(atlas, vec2i(near.x, far.y), 0), textureLoad(atlas, far, 0), part.x);
    return mix(upper, lower, part.y);
}

// After the transform comes a row with the edges of the part to show.
fn host_image(row: u32, point: vec2f, is_smooth: bool, is_linear: bool) -> vec4f {
    let size = vec2f(textureDimensions(image));
    let at = min(max(point, data[row + 2u].xy + 0.5 / size), data[row + 2u].zw - 0.5 / size);
    var color: vec4f;
    if is_smooth {
        color = textureSampleGrad(image, image_sampler, at, data[row].xy, data[row].zw);
    } else {
        color = textureLoad(image, vec2i(at * size + 1.0 / 512.0), 0);
    }
    color = saturate(color);
    let curved = 1.055 * pow(color.rgb, vec3f(1.0 / 2.4)) - 0.055;
    let encoded = select(curved, 12.92 * color.rgb, color.rgb < vec3f(0.0031308));
    return vec4f(select(color.rgb, encoded, is_linear) * color.a, color.a);
}

fn shade(in: Varyings, is_image_linear: bool) -> vec4f {
    let pixel = in.position.xy - vec2f(in.offsets.xy);
    let kind = in.style.x;
    var row = in.style.z;
    var color = unpack4x8unorm(in.style.y) * clip_coverage(in.style.w, pixel);
    if (kind & SHAPED) != 0u {
        color *= box_coverage(row, pixel);
        row += BOX_ROWS;
    } else if (kind & BLURRED) != 0u {
        color *= blur_coverage(row, pixel);
        row += BOX_ROWS;
    }
    if (kind & HOLED) != 0u {
        color *= 1.0 - box_coverage(row, pixel);
    }
    let ink = kind & 15u;
    switch ink {
        case ATLAS: {
            color *= textureLoad(atlas, vec2i(pixel) + in.offsets.zw, 0);
        }
        case LAYER: {
            color *= textureLoad(layer, vec2i(pixel) + in.offsets.zw, 0);
        }
        case LINEAR, RADIAL: {
            let at = transformed(row, pixel);
            color *= gradient(row, select(at.x, length(at), ink == RADIAL));
        }
        case SMOOTH, NEAREST: {
            color *= bitmap(row, in.offsets.zw, transformed(row, pixel), ink == SMOOTH);
        }
        case HOST_SMOOTH, HOST_NEAREST: {
            color *= host_image(row, transformed(row, pixel), ink == HOST_SMOOTH, is_image_linear);
        }
        default: {}
    }
    return color;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return shade(in, false);
}

@fragment
fn fragment_linear_image(in: Varyings) -> @location(0) vec4f {
    return shade(in, true);
}
