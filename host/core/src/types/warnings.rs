//! What is legal in a config, but probably a slip.

use super::catalog::{Catalog, Owner};
use super::{limits, props};
use crate::base::json::Table;
use crate::base::{excerpt, suggest_from_table};
use crate::config::{ANY, Config, Scope, StageDef, Use};
use camkit_api::driver::Role;
use camkit_api::props::{Kind, Value};
use indexmap::IndexSet;
use std::fmt;

/// Finds a slip in the props of the built-in stage of that name, given what is wrong with each tag of a tug.
type FindSlip = fn(&str, &Value, &dyn Fn(&str) -> Option<String>) -> Option<String>;

impl Config {
    pub(crate) fn warnings(&self, catalog: &Catalog, find_slip: FindSlip) -> IndexSet<String> {
        let mut warnings = IndexSet::new();
        let configured = self.channels().len();
        match (self.tier(), self.manager.active_channel_count) {
            (2, _) if self.level.cores.is_empty() => {
                warnings.insert(
                    "there is no view: set `manager.primary_rig`, or add a core under `[level.cores]`"
                        .to_owned(),
                );
            }
            (3, _) if configured == 0 => {
                warnings
                    .insert("instanced channels are on, but there are no `[[manager.channels]]`".to_owned());
            }
            (3, Some(count)) if count as usize > configured => {
                warnings.insert(format!(
                    "`active_channel_count` is {count}, but only {configured} channels are listed"
                ));
            }
            _ => {}
        }

        let tags = self.world.tugs.values().flat_map(|tug| &tug.tags).map(String::as_str).collect();
        for (name, camera) in self.cameras() {
            if camera.scope != Scope::TrueUnique
                && (camera.all_channels_share || camera.bound_channel.is_some())
            {
                warnings.insert(format!(
                    "the camera `{name}` needs `scope = \"true_unique\"` for `bound_channel` or `all_channels_share` to apply"
                ));
            }
            for stage in &camera.stages {
                let slip = Self::slip_in(stage, &tags, catalog, find_slip);
                warnings
                    .extend(slip.map(|slip| format!("the `{}` stage of `{name}` {slip}", stage.type_name)));
            }
        }

        warnings.extend(self.crossed_limits(catalog));

        // A call can add a camera later, so an unknown one is no error.
        let cameras: IndexSet<_> = self.cameras().map(|(name, _)| name.as_str()).collect();
        let blended = self.blends.iter().flat_map(|blend| [("a blend", &blend.from), ("a blend", &blend.to)]);
        let zoned = self.world.zones.values().map(|zone| ("a zone", &zone.camera));
        let arbitrated = self.named_by_arbiters(Kind::Camera, catalog);
        for (user, name) in blended.chain(zoned).chain(arbitrated.iter().map(|name| ("an arbiter", name))) {
            if name != ANY && !cameras.contains(name.as_str()) {
                warnings.insert(format!(
                    "{user} names the camera `{name}`, which the config lacks.{}",
                    suggest_from_table(name, &cameras, |name| cameras.contains(name))
                ));
            }
        }
        warnings
    }

    fn crossed_limits(&self, catalog: &Catalog) -> Vec<String> {
        let mut warnings = Vec::new();
        let mut check = |role, type_name: &str, given: &Table, user: fmt::Arguments| {
            if let Some(Ok(kind)) = (!given.is_empty()).then(|| catalog.find(role, type_name)) {
                let crossings = limits::crossings(&catalog.declaration(kind).props, given);
                warnings.extend(crossings.iter().map(|crossing| format!("{user} {crossing}")));
            }
        };
        for (name, camera) in self.cameras() {
            check(Role::Camera, &camera.type_name, &camera.props, format_args!("the camera `{name}`"));
            for StageDef { type_name, props, .. } in &camera.stages {
                check(Role::Stage, type_name, props, format_args!("the `{type_name}` stage of `{name}`"));
            }
        }
        for (name, target) in &self.world.targets {
            if let Some(Use { type_name, props }) = &target.mover {
                check(Role::Mover, type_name, props, format_args!("the mover of `{name}`"));
            }
        }
        for Use { type_name, props } in self.arbiters() {
            check(Role::Arbiter, type_name, props, format_args!("the `{type_name}` arbiter"));
        }
        warnings
    }

    fn arbiters(&self) -> impl Iterator<Item = &Use> {
        let own = self.manager.channels.iter().flat_map(|channel| &channel.arbiter);
        self.manager.arbiter.iter().chain(own).flat_map(|listed| &listed.list)
    }

    fn slip_in(
        stage: &StageDef,
        tags: &IndexSet<&str>,
        catalog: &Catalog,
        find_slip: FindSlip,
    ) -> Option<String> {
        let kind = catalog.find(Role::Stage, &stage.type_name).ok();
        let declaration = catalog.declaration(kind.filter(|kind| *catalog.owner(*kind) == Owner::BuiltIn)?);
        let props = props::check(&declaration.props, &stage.props, &mut |_, _| Ok(0)).ok()?;
        let hint = |tag: &str| suggest_from_table(tag, tags, |tag| tags.contains(tag));
        let stray = |tag: &str| format!("`{}`, which no tug has.{}", excerpt(tag), hint(tag));
        find_slip(&declaration.name, &props, &|tag| (!tags.contains(tag)).then(|| stray(tag)))
    }

    /// The names that its arbiters' props give, of one kind as a [binder](props::Bind) has it.
    pub(crate) fn named_by_arbiters(&self, wanted: Kind, catalog: &Catalog) -> Vec<String> {
        let mut named = Vec::new();
        let mut note = |kind: &Kind, name: &str| {
            named.extend((*kind == wanted).then(|| name.to_owned()));
            Ok(0)
        };
        for used in self.arbiters() {
            if let Ok(kind) = catalog.find(Role::Arbiter, &used.type_name) {
                props::check(&catalog.declaration(kind).props, &used.props, &mut note).ok();
            }
        }
        named
    }
}
