//! An ECS game engine whose runs repeat exactly.
