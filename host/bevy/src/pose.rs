//! A view's pose, as a `Transform`.

use crate::{Camkit, CamkitCamera};
use bevy_ecs::prelude::*;
use bevy_math::{DQuat, DVec3};
use bevy_transform::prelude::*;
use camkit::View;

pub fn place(
    mut camkit: ResMut<Camkit>,
    cameras: Query<(Entity, &CamkitCamera)>,
    parents: Query<&ChildOf>,
    mut transforms: Query<&mut Transform>,
) {
    let frame = camkit.host().frame();
    let pose_of = |entity| cameras.get(entity).ok()?.1.view(frame).map(pose);
    for (entity, _) in &cameras {
        let Some(pose) = pose_of(entity) else { continue };
        let mut parent = GlobalTransform::IDENTITY;
        for ancestor in parents.iter_ancestors(entity) {
            // An ancestor that shows a view will be at its pose, whether or not its turn has come.
            if let Some(pose) = pose_of(ancestor) {
                parent = pose * parent;
                break;
            }
            let Ok(transform) = transforms.get(ancestor) else { break };
            parent = *transform * parent;
        }

        let local = if parent == GlobalTransform::IDENTITY {
            pose
        } else if parent.affine().matrix3.determinant().is_normal() {
            GlobalTransform::from(pose).reparented_to(&parent)
        } else {
            // No transform leads out of a parent that is scaled to nothing.
            continue;
        };
        if let Ok(mut transform) = transforms.get_mut(entity) {
            transform.set_if_neq(local);
        }
    }
}

fn pose(view: &View) -> Transform {
    Transform::from_translation(DVec3::from(view.position).as_vec3())
        .with_rotation(DQuat::from_array(view.rotation).as_quat())
}
