//! The program of a new project: the code of the template that `TEMPLATE` names, on the engine that
//! the tests have built already.

#[rustfmt::skip]
#[path = "../../modoki-build/templates/3d/src/lib.rs"]
#[expect(unreachable_pub, reason = "it is a library's root")]
mod three_d;
#[rustfmt::skip]
#[path = "../../modoki-build/templates/2d/src/lib.rs"]
#[expect(unreachable_pub, reason = "it is a library's root")]
mod two_d;

fn main() -> std::process::ExitCode {
    let is_flat = std::env::var("TEMPLATE").is_ok_and(|it| it == "2d");
    modoki::run(if is_flat { two_d::game() } else { three_d::game() })
}
