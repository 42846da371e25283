-- expect: time limit
-- The comparator has no safepoint, and each call of it clears a million slots.
table.sort(table.create(50000, table.create(1e6)), table.clear)
