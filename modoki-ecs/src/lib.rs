//! An archetype ECS with change detection, a hierarchy and reflection.
