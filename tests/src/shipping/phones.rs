use super::{MEADOW, Rig, assert_contains, finish, fs, json};

const NPM: &str = r#"
echo "npm $1" >> "$TOOLS/node.log"
for name in android cli core ios; do mkdir -p node_modules/@capacitor/$name; done
"#;

const NPX: &str = r#"
[ "$2" = cap ] || exit 0
echo "cap $3 $4" >> "$TOOLS/node.log"
case $3 in
    add) cp -r "$TOOLS/$4" . && [ ! -f "$TOOLS/broken" ] || { echo "out of luck"; exit 1; } ;;
    sync) cp www/assets.pack "$4/synced.pack" ;;
esac
"#;

const MANIFEST: &str = "android/app/src/main/AndroidManifest.xml";
const STRINGS: &str = "android/app/src/main/res/values/strings.xml";
const INFO: &str = "ios/App/App/Info.plist";

/// The platforms' templates have only the places that a build fills in.
pub(super) fn add_stand_ins(rig: &Rig) {
    rig.script("npm", NPM);
    rig.script("npx", NPX);
    let ways =
        |device| format!("<key>UISupportedInterfaceOrientations{device}</key><array>x</array>");
    let info = format!(
        "<dict><key>CFBundleDisplayName</key><string>x</string>{}{}</dict>",
        ways(""),
        ways("~ipad")
    );
    for (name, text) in [
        (MANIFEST, r#"<activity android:name=".MainActivity"></activity>"#),
        (
            STRINGS,
            r#"<string name="app_name">x</string><string name="title_activity_main">x</string>"#,
        ),
        ("android/app/build.gradle", r#"applicationId "org.example.game""#),
        (INFO, &info),
    ] {
        rig.0.write(&format!("tools/{name}"), text);
    }
}

#[test]
fn a_phones_project_is_scaffolded_once_and_keeps_native_edits() {
    let rig = Rig::new();
    let configure = |id, orientation| {
        let app = json!({ "appId": id, "appName": "Jo's <Cat>$" });
        rig.configure(json!({ "app": app, "capacitor": { "orientation": orientation } }));
    };
    let native = |name| rig.read(&format!("game/native/{name}"));
    configure("org.example.game", "landscape");
    assert_contains(&finish(&mut rig.build("android"), 0).stdout, "in Android Studio");
    finish(&mut rig.build("ios"), 0);
    assert_contains(&native("capacitor.config.json"), "\"appId\": \"org.example.game\"");
    assert_contains(&native(".gitignore"), "/node_modules\n/www\n");
    assert_contains(&native(MANIFEST), "android:screenOrientation=\"sensorLandscape\"");
    assert_contains(&native(STRINGS), r#""app_name">Jo\'s &lt;Cat&gt;$<"#);
    assert_contains(
        &native("android/app/src/main/java/org/example/game/MainActivity.java"),
        "package org.example.game;",
    );
    assert_contains(&native(INFO), "<string>Jo's &lt;Cat&gt;$</string>");
    assert!(!native("capacitor.config.json").contains('$'));
    assert_eq!(
        (native(INFO).matches("Landscape").count(), native(INFO).contains("Portrait")),
        (4, false)
    );

    let edited = native(MANIFEST).replace("sensorLandscape", "userLandscape") + "<!-- mine -->";
    rig.0.write(&format!("game/native/{MANIFEST}"), &edited);
    rig.0.write("game/assets/scenes/second.json", MEADOW);
    finish(&mut rig.build("android"), 0);
    assert_eq!(native(MANIFEST), edited);
    assert_contains(&native("android/synced.pack"), "scenes/second.json");
    let calls = "npm install\ncap add android\ncap sync android\ncap add ios\ncap sync ios\ncap sync android\n";
    assert_eq!(rig.read("tools/node.log"), calls);

    configure("org.example.sequel", "portrait");
    finish(&mut rig.build("android"), 0);
    assert_eq!(native(MANIFEST), edited.replace("userLandscape", "portrait"));
    assert_eq!(native("android/app/build.gradle"), r#"applicationId "org.example.sequel""#);
}

#[test]
fn scaffolding_needs_an_id_and_a_free_folder_and_leaves_no_half() {
    let rig = Rig::new();
    let refusal = |arguments| finish(&mut rig.build(arguments), 1).stderr;
    assert_contains(&refusal("android"), "a phone app needs an id; set `app.appId`");
    rig.configure(json!({ "app": { "appId": "org.example.my-game" } }));
    assert_contains(&refusal("ios"), "it has `-`");
    rig.configure(json!({ "app": { "appId": "org.example.game" } }));
    assert_contains(&refusal("android --out tools"), "is no Capacitor project");

    rig.0.write("tools/broken", "");
    assert_contains(&refusal("android"), "failed in game/native:\nout of luck");
    assert!(!rig.0.path("game/native/android").exists());
    fs::remove_file(rig.0.path("tools/broken")).unwrap();
    finish(&mut rig.build("android"), 0);
}

#[test]
fn a_platform_that_a_killed_build_left_half_added_is_warned_of() {
    let rig = Rig::new();
    rig.configure(json!({ "app": { "appId": "org.example.game" } }));
    let warning = "no build finished adding game/native/android";
    assert!(!finish(&mut rig.build("android"), 0).stderr.contains(warning));

    fs::remove_dir_all(rig.0.path("game/native/android")).unwrap();
    rig.script("npx", "[ \"$3\" = add ] || exit 0\nmkdir android\nkill -s KILL $PPID");
    assert_eq!(rig.build("android").output().unwrap().status.code(), None);
    assert_contains(&finish(&mut rig.build("android"), 0).stderr, warning);
}
