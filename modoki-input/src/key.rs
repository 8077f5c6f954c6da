use crate::names::controls;

controls! {
    /// A key, by its place on the keyboard: `W` is above `S` in every layout.
    ///
    /// Names are the W3C codes (`KeyW`, `ArrowUp`). Labels (`W`, `Up`) are those of a US keyboard,
    /// and parse too.
    Key, "key" {
        A "KeyA" "A", B "KeyB" "B", C "KeyC" "C", D "KeyD" "D", E "KeyE" "E", F "KeyF" "F",
        G "KeyG" "G", H "KeyH" "H", I "KeyI" "I", J "KeyJ" "J", K "KeyK" "K", L "KeyL" "L",
        M "KeyM" "M", N "KeyN" "N", O "KeyO" "O", P "KeyP" "P", Q "KeyQ" "Q", R "KeyR" "R",
        S "KeyS" "S", T "KeyT" "T", U "KeyU" "U", V "KeyV" "V", W "KeyW" "W", X "KeyX" "X",
        Y "KeyY" "Y", Z "KeyZ" "Z", Digit0 "Digit0" "0", Digit1 "Digit1" "1", Digit2 "Digit2" "2",
        Digit3 "Digit3" "3", Digit4 "Digit4" "4", Digit5 "Digit5" "5", Digit6 "Digit6" "6",
        Digit7 "Digit7" "7", Digit8 "Digit8" "8", Digit9 "Digit9" "9", ArrowUp "ArrowUp" "Up",
        ArrowDown "ArrowDown" "Down", ArrowLeft "ArrowLeft" "Left", ArrowRight "ArrowRight" "Right",
        Space "Space" "Space", Enter "Enter" "Enter", Escape "Escape" "Esc", Tab "Tab" "Tab",
        Backspace "Backspace" "Backspace", Delete "Delete" "Delete", Insert "Insert" "Insert",
        Home "Home" "Home", End "End" "End", PageUp "PageUp" "Page Up",
        PageDown "PageDown" "Page Down", ShiftLeft "ShiftLeft" "Shift",
        ShiftRight "ShiftRight" "Right Shift", ControlLeft "ControlLeft" "Ctrl",
        ControlRight "ControlRight" "Right Ctrl", AltLeft "AltLeft" "Alt",
        AltRight "AltRight" "Right Alt", MetaLeft "MetaLeft" "Meta",
        MetaRight "MetaRight" "Right Meta", CapsLock "CapsLock" "Caps Lock",
        NumLock "NumLock" "Num Lock", ScrollLock "ScrollLock" "Scroll Lock",
        PrintScreen "PrintScreen" "Print Screen", Pause "Pause" "Pause",
        ContextMenu "ContextMenu" "Menu", Backquote "Backquote" "`", Minus "Minus" "-",
        Equal "Equal" "=", BracketLeft "BracketLeft" "[", BracketRight "BracketRight" "]",
        Backslash "Backslash" "\\", Semicolon "Semicolon" ";", Quote "Quote" "'", Comma "Comma" ",",
        Period "Period" ".", Slash "Slash" "/", IntlBackslash "IntlBackslash" "<",
        IntlRo "IntlRo" "Ro", IntlYen "IntlYen" "Yen", F1 "F1" "F1", F2 "F2" "F2", F3 "F3" "F3",
        F4 "F4" "F4", F5 "F5" "F5", F6 "F6" "F6", F7 "F7" "F7", F8 "F8" "F8", F9 "F9" "F9",
        F10 "F10" "F10", F11 "F11" "F11", F12 "F12" "F12", F13 "F13" "F13", F14 "F14" "F14",
        F15 "F15" "F15", F16 "F16" "F16", F17 "F17" "F17", F18 "F18" "F18", F19 "F19" "F19",
        F20 "F20" "F20", F21 "F21" "F21", F22 "F22" "F22", F23 "F23" "F23", F24 "F24" "F24",
        Numpad0 "Numpad0" "Num 0", Numpad1 "Numpad1" "Num 1", Numpad2 "Numpad2" "Num 2",
        Numpad3 "Numpad3" "Num 3", Numpad4 "Numpad4" "Num 4", Numpad5 "Numpad5" "Num 5",
        Numpad6 "Numpad6" "Num 6", Numpad7 "Numpad7" "Num 7", Numpad8 "Numpad8" "Num 8",
        Numpad9 "Numpad9" "Num 9", NumpadAdd "NumpadAdd" "Num +",
        NumpadSubtract "NumpadSubtract" "Num -", NumpadMultiply "NumpadMultiply" "Num *",
        NumpadDivide "NumpadDivide" "Num /", NumpadDecimal "NumpadDecimal" "Num .",
        NumpadComma "NumpadComma" "Num ,", NumpadEqual "NumpadEqual" "Num =",
        NumpadEnter "NumpadEnter" "Num Enter", BrowserBack "BrowserBack" "Back",
    }
}
