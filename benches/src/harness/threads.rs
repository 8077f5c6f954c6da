use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use modoki_ecs::Pool;

/// Sets how many threads each engine may use. Bevy's pool is global, so this holds for the process.
pub fn use_threads(count: usize) {
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(count).build());
}

/// Modoki counts the caller's thread as one. Bevy has it beside those of its pool.
pub fn modoki_pool() -> Pool {
    Pool::with_threads(ComputeTaskPool::get().thread_num() - 1)
}
