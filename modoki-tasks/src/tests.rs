use std::sync::mpsc;
use std::thread;

use crate::{Pool, Progress, Task};

async fn count_to(steps: u32, progress: Progress) -> u32 {
    for step in 1..=steps {
        progress.report(f64::from(step) / f64::from(steps)).await;
    }
    steps
}

/// The receiver is disconnected when the job is dropped.
fn endless(pool: &Pool) -> (Task<()>, mpsc::Receiver<()>) {
    let (sender, receiver) = mpsc::sync_channel(1);
    let task = pool.spawn(|progress| async move {
        loop {
            let _ = sender.try_send(());
            progress.pause().await;
        }
    });
    (task, receiver)
}

#[test]
fn a_job_runs_on_another_thread() {
    let pool = Pool::new();
    let task = pool.spawn(|_| async { thread::current().id() });
    assert_ne!(pool.wait(task).unwrap(), thread::current().id());
}

#[test]
fn an_inline_pool_gives_each_job_one_slice_at_a_time() {
    let pool = Pool::inline();
    let [mut long, mut short] = [4, 1].map(|steps| pool.spawn(move |it| count_to(steps, it)));
    assert_eq!(long.progress(), 0.0);
    pool.run_slices();
    pool.run_slices();
    assert_eq!((long.progress(), long.take()), (0.5, None));
    assert_eq!([short.take(), short.take()], [Some(Ok(1)), None]);
    assert_eq!(pool.wait(long), Ok(4));
}

#[test]
fn a_panic_is_an_outcome_and_an_endless_job_starves_nobody() {
    let pool = Pool::with_threads(1);
    let _busy = endless(&pool);
    let broken = pool.spawn(|_| async { panic!("bad {}", "move") });
    assert_eq!(pool.wait::<()>(broken).unwrap_err().to_string(), "it panicked: bad move");
    assert_eq!(pool.wait(pool.spawn(|it| count_to(3, it))), Ok(3));
}

#[test]
fn dropping_the_task_or_the_pool_ends_the_job() {
    let pool = Pool::new();
    let [(cancelled, first), (mut orphan, second)] = [endless(&pool), endless(&pool)];
    first.recv().unwrap();
    drop(cancelled);
    first.iter().for_each(drop);
    second.recv().unwrap();
    drop(pool);
    second.iter().for_each(drop);
    while !orphan.is_finished() {
        thread::yield_now();
    }
    assert!(orphan.take().unwrap().is_err());
}

#[test]
fn a_long_slice_can_see_that_it_is_cancelled() {
    let (pool, (sender, receiver)) = (Pool::new(), mpsc::channel());
    let task = pool.spawn(|progress| async move {
        sender.send("started").unwrap();
        while !progress.is_cancelled() {
            thread::yield_now();
        }
        sender.send("left").unwrap();
    });
    assert_eq!(receiver.recv(), Ok("started"));
    drop(task);
    assert_eq!(receiver.recv(), Ok("left"));
}

#[test]
fn a_loop_uses_the_pool_and_the_caller_even_while_a_job_hogs_the_pool() {
    let pool = Pool::with_threads(1);
    let (release, wait) = mpsc::channel::<()>();
    let _hog = pool.spawn(|_| async move { wait.recv() });
    // Neither item can finish until the other has begun.
    let (meeting, mut threads) = (std::sync::Barrier::new(2), [None; 2]);
    pool.for_each(&mut threads, |thread| {
        meeting.wait();
        *thread = Some(thread::current().id());
    });
    assert!(threads[0] != threads[1] && threads.contains(&Some(thread::current().id())));
    drop(release);
}

#[test]
fn a_loop_visits_each_item_once_and_passes_a_panic_on() {
    for pool in [Pool::inline(), Pool::with_threads(3)] {
        let failing = || pool.for_each(0..100, |item| assert_ne!(item, 70));
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(failing)).is_err());
        let mut visits = [0; 1000];
        pool.for_each(visits.chunks_mut(7), |chunk| chunk.iter_mut().for_each(|it| *it += 1));
        assert_eq!(visits, [1; 1000]);
    }
}

#[test]
fn a_loop_does_not_wait_for_a_long_one_in_a_job() {
    let pool = Pool::with_threads(1);
    let [begun, released] = [(); 2].map(|()| std::sync::Arc::new(std::sync::Barrier::new(3)));
    let (theirs, gates) = (pool.clone(), [begun.clone(), released.clone()]);
    let job = pool.spawn(|_| async move {
        theirs.for_each(0..2, |_| gates.iter().for_each(|gate| _ = gate.wait()));
    });
    begun.wait();
    let mut visits = [0; 4];
    pool.for_each(&mut visits, |visits| *visits += 1);
    released.wait();
    assert_eq!((visits, pool.wait(job)), ([1; 4], Ok(())));
}

#[test]
#[should_panic(expected = "outcome was taken")]
fn waiting_for_an_outcome_that_was_taken_does_not_hang() {
    let pool = Pool::inline();
    let mut task = pool.spawn(async |_| 1);
    pool.run_slices();
    assert_eq!(task.take(), Some(Ok(1)));
    _ = pool.wait(task);
}
