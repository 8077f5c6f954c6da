//! The program of a new project: the code of the template that `TEMPLATE` names, on the engine that
//! the tests have built already.

#[path = "pages/sway.rs"]
mod sway;
#[rustfmt::skip]
#[path = "../../modoki-build/templates/3d/src/lib.rs"]
#[expect(unreachable_pub, reason = "it is a library's root")]
mod three_d;
#[rustfmt::skip]
#[path = "../../modoki-build/templates/2d/src/lib.rs"]
#[expect(unreachable_pub, reason = "it is a library's root")]
mod two_d;

fn main() -> std::process::ExitCode {
    modoki::run(match std::env::var("TEMPLATE").as_deref() {
        Ok("2d") => two_d::game(),
        Ok("tutorial") => two_d::game().setup(|app| _ = app.add_plugin(sway::plugin)),
        _ => three_d::game(),
    })
}
