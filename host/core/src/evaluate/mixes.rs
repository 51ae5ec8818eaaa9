//! `mix` cameras: keeps their parts live, and works out their shots.

use super::blend::Blend;
use super::path::Winding;
use super::table::{PoseTable, Row};
use crate::base::Marks;
use crate::builtin::parts_of;
use crate::config::MAX_MIX_DEPTH;
use crate::rigs::Rigs;
use crate::types::Registry;
use crate::world::World;
use foldhash::HashMap;

#[derive(Default)]
pub struct Mixes {
    by_row: HashMap<Row, Mix>,
    /// The live ones, each after those that it holds.
    order: Vec<Row>,
    /// The rows that any holds.
    parts: Marks,
}

#[derive(Default)]
struct Mix {
    /// One for each in its props. A part has no row if its camera is missing, or would hold the mix.
    parts: Vec<(Option<Row>, Blend)>,
    /// Its place in the order, counted from 1, once it has one.
    rank: usize,
    is_reached: bool,
}

/// A mix's row, and each part's with the way that its blend has gone round.
pub type SavedMix = (Row, Vec<(Option<Row>, [Winding; 2])>);

impl Mixes {
    pub fn save(&self) -> Vec<SavedMix> {
        let parts =
            |row| self.by_row[row].parts.iter().map(|(part, blend)| (*part, blend.windings)).collect();
        self.order.iter().map(|row| (*row, parts(row))).collect()
    }

    /// The table already knows which rows are parts.
    pub fn restored(saved: Vec<SavedMix>, table: &PoseTable) -> Self {
        let mut mixes = Self::default();
        mixes.parts.extend(table.rows().filter(|row| table.cameras[*row as usize].is_part));
        for (row, parts) in saved {
            let parts =
                parts.into_iter().map(|(part, windings)| (part, Blend { windings, ..Blend::default() }));
            mixes.order.push(row);
            mixes
                .by_row
                .insert(row, Mix { parts: parts.collect(), rank: mixes.order.len(), is_reached: true });
        }
        mixes
    }

    /// A row must be updated after those of lower rank.
    pub fn rank_of(&self, row: Row) -> usize {
        self.by_row.get(&row).map_or(0, |mix| mix.rank)
    }

    /// Whether there are any, or just were.
    #[inline]
    pub fn has_any(&self, table: &PoseTable) -> bool {
        !(table.mixes.is_empty() && self.order.is_empty())
    }

    /// Makes live just the parts of the mixes that views hold. Says whether it [has any](Self::has_any).
    pub fn hold_parts(
        &mut self,
        table: &mut PoseTable,
        rigs: &Rigs,
        types: &Registry,
        world: &World,
    ) -> bool {
        if !self.has_any(table) {
            return false;
        }
        self.parts.take(|row| table.set_part(row, false));
        self.order.clear();
        self.by_row.values_mut().for_each(|mix| (mix.rank, mix.is_reached) = (0, false));
        let mut next = 0;
        let first_from =
            |next, table: &PoseTable| table.mixes.iter().find(|row| *row >= next && table.is_held(*row));
        while let Some(row) = first_from(next, table) {
            self.reach(row, 1, table, rigs, types, world);
            next = row + 1;
        }
        self.by_row.retain(|_, mix| mix.is_reached);
        true
    }

    fn reach(
        &mut self,
        row: Row,
        depth: usize,
        table: &mut PoseTable,
        rigs: &Rigs,
        types: &Registry,
        world: &World,
    ) {
        let mix = self.by_row.entry(row).or_default();
        if std::mem::replace(&mut mix.is_reached, true) {
            return;
        }
        let (mut parts, id) = (std::mem::take(&mut mix.parts), table.cameras[row as usize].id);
        let props = types.values(table.cameras[row as usize].instance);
        parts.resize_with(parts_of(props).count(), Default::default);
        for ((held, _), (name, _)) in parts.iter_mut().zip(parts_of(props)) {
            let found = rigs.camera(id).and_then(|_| rigs.part_of(id, world.camera_name(name)));
            *held = found.map(|(part, camera)| {
                table.row_for(part, camera, table.inputs[row as usize].aspect, rigs, types)
            });
            for part in held.iter().copied() {
                self.parts.mark(part);
                table.set_part(part, true);
                if table.mixes.has(part) && depth < MAX_MIX_DEPTH {
                    self.reach(part, depth + 1, table, rigs, types, world);
                }
            }
            held.take_if(|part| table.mixes.has(*part) && self.rank_of(*part) == 0);
        }
        self.order.push(row);
        self.by_row.insert(row, Mix { parts, rank: self.order.len(), is_reached: true });
    }

    /// Has each part frame for its mix's screen too.
    pub fn narrow_parts(&self, table: &mut PoseTable) {
        for row in self.order.iter().rev() {
            let aspect = table.inputs[*row as usize].aspect;
            self.by_row[row]
                .parts
                .iter()
                .filter_map(|(part, _)| *part)
                .for_each(|part| table.narrow(part, aspect));
        }
    }

    /// Gives a mix's row its shot, and says whether any part had weight and a pose.
    pub fn mix(&mut self, row: Row, table: &mut PoseTable, types: &Registry) -> bool {
        let (mut own, mut total, mut mixed) = (table.shots[row as usize].take(), 0.0, None);
        let (mut walled, mut has_jumped) = (None, false);
        let weights = parts_of(types.values(table.cameras[row as usize].instance));
        let parts = self.by_row.get_mut(&row).into_iter().flat_map(|mix| &mut mix.parts);
        for ((part, blend), (_, weight)) in parts.zip(weights) {
            if let Some(shot) = part.and_then(|part| table.shot(part)).filter(|_| weight > 0.0) {
                total += weight;
                has_jumped |= part.is_some_and(|part| table.woken.has(part));
                walled = part.filter(|_| shot.stable.clearance.is_some()).or(walled);
                blend.weight = weight / total;
                mixed = if mixed.is_some() { blend.over(mixed, Some(shot)) } else { Some(shot) };
            }
        }
        let has_mixed = mixed.map(|mixed| own.get_or_insert_default().copy_from(mixed)).is_some();
        if let Some(shot) = own.as_mut().filter(|_| has_mixed) {
            // Its own lens keys win over its parts'.
            let keys = table.cameras[row as usize]
                .driving
                .as_ref()
                .map_or_else(Default::default, |driving| driving.lens);
            let (stable, shaken) = shot.poses_mut();
            [Some(stable), shaken]
                .into_iter()
                .flatten()
                .for_each(|pose| pose.lens = keys.over_whole(pose.lens).drawable());
        }
        table.shots[row as usize] = own;
        if let Some(Ok([mix, part])) =
            walled.map(|part| table.cameras.get_disjoint_mut([row as usize, part as usize]))
        {
            mix.layers.clone_from(&part.layers);
        }
        let was_awake = std::mem::replace(&mut table.inputs[row as usize].is_awake, has_mixed);
        table.woken.extend((has_mixed && (has_jumped || !was_awake)).then_some(row));
        has_mixed
    }
}
