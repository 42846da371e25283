//! Puts a script's accessibility tree in the place of its widget's node.
//!
//! Each id is XORed with the widget's. That keeps scripts apart, and makes the root, whose id is 0, the widget.

use egui::accesskit::{ActionData, ActionRequest, Affine, Node, NodeId, Role, TextSelection, TreeUpdate};
use egui::{Context, FullOutput, Id, Response};

/// From a script's id to egui's, and back.
fn convert(node: NodeId, widget: Id) -> NodeId {
    NodeId(node.0 ^ widget.value())
}

fn convert_selection(selection: &mut TextSelection, widget: Id) {
    for end in [&mut selection.anchor, &mut selection.focus] {
        end.node = convert(end.node, widget);
    }
}

pub(crate) fn convert_request(mut request: ActionRequest, widget: Id) -> ActionRequest {
    request.target_node = convert(request.target_node, widget);
    if let Some(ActionData::SetTextSelection(selection)) = &mut request.data {
        convert_selection(selection, widget);
    }
    request
}

#[derive(Default)]
pub(crate) struct Graft {
    pub(crate) is_stale: bool,
    tree: Option<TreeUpdate>,
}

impl Graft {
    pub(crate) fn attach(&mut self, interface: &mut lanai::Ui, context: &Context, response: &Response) {
        if !context.has_accesskit_node(response.id) {
            return;
        }
        self.tree.take_if(|_| std::mem::take(&mut self.is_stale));
        let tree = self.tree.get_or_insert_with(|| interface.accessibility());
        let layer = context.layer_transform_to_global(response.layer_id).unwrap_or_default();
        let corner = layer * response.rect.min;
        let nodes = tree.nodes.iter().map(|(id, node)| {
            let mut node = with_converted_ids(node.clone(), response.id);
            if node.role() == Role::Window {
                node.set_role(Role::Group);
                node.set_transform(
                    Affine::translate((corner.x.into(), corner.y.into()))
                        * Affine::scale(layer.scaling.into()),
                );
            }
            (convert(*id, response.id), node)
        });
        let branch = Branch {
            root: response.id.accesskit_id(),
            focus: convert(tree.focus, response.id),
            nodes: nodes.collect(),
        };
        context.plugin_or_default::<Branches>().lock().0.push(branch);
    }
}

fn with_converted_ids(mut node: Node, widget: Id) -> Node {
    node.set_children(node.children().iter().map(|&child| convert(child, widget)).collect::<Vec<_>>());
    node.active_descendant().inspect(|&active| node.set_active_descendant(convert(active, widget)));
    if let Some(mut selection) = node.text_selection().copied() {
        convert_selection(&mut selection, widget);
        node.set_text_selection(selection);
    }
    node
}

struct Branch {
    root: NodeId,
    focus: NodeId,
    nodes: Vec<(NodeId, Node)>,
}

/// Those of the scripts that this pass has shown.
#[derive(Default)]
struct Branches(Vec<Branch>);

impl egui::Plugin for Branches {
    fn debug_name(&self) -> &'static str {
        "lanai"
    }

    fn on_begin_pass(&mut self, _: &mut egui::Ui) {
        self.0.clear();
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let Some(update) = &mut output.platform_output.accesskit_update else { return };
        for branch in self.0.drain(..) {
            let Some(at) = update.nodes.iter().position(|(id, _)| *id == branch.root) else { continue };
            update.nodes.splice(at..=at, branch.nodes);
            if update.focus == branch.root {
                update.focus = branch.focus;
            }
        }
    }
}
