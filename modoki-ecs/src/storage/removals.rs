use std::any::TypeId;

use super::column::Column;
use super::table::Table;
use crate::Entity;
use crate::collections::TypeMap;
use crate::feed::{Cursor, Feed};
use crate::tick::Stamp;

/// Who lost which component. Only the types that some system asks about are recorded.
#[derive(Default)]
pub(crate) struct Removals {
    pub(crate) feeds: Vec<Feed<Entity>>,
    feed_by_type: TypeMap<u32>,
}

impl Removals {
    pub(crate) fn feed_of(&self, id: TypeId) -> Option<u32> {
        self.feed_by_type.get(&id).copied()
    }

    /// Returns the index of the type's feed, and a new reader's place in it.
    pub(crate) fn subscribe(&mut self, id: TypeId, tables: &mut [Table]) -> (usize, Cursor) {
        let feed = *self.feed_by_type.entry(id).or_insert_with(|| {
            self.feeds.push(Feed::default());
            self.feeds.len() as u32 - 1
        });
        self.connect(tables);
        (feed as usize, self.feeds[feed as usize].subscribe(0))
    }

    /// Points every column at its feed.
    pub(crate) fn connect(&self, tables: &mut [Table]) {
        for column in tables.iter_mut().flat_map(|table| &mut table.columns) {
            column.removal_feed = self.feed_of(column.of.id);
        }
    }

    #[inline(always)]
    pub(crate) fn record(&mut self, column: &mut Column, entity: Entity, now: Stamp) {
        column.lost_at = now;
        if let Some(feed) = column.removal_feed {
            self.feeds[feed as usize].record(entity);
        }
    }

    /// Records that every entity of `tables` has gone.
    pub(crate) fn record_all(&mut self, tables: &[Table]) {
        for table in tables {
            for feed in table.columns.iter().filter_map(|column| column.removal_feed) {
                table.entities.iter().for_each(|&entity| self.feeds[feed as usize].record(entity));
            }
        }
    }
}
