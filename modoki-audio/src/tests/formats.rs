//! Files, whole and damaged. `clips/make` writes the whole ones.

use super::*;

/// 400 Hz on the left at 0.5 and 700 Hz on the right at 0.25, for a quarter of a second.
const TONES: [(&str, &[u8]); 4] = [
    ("tone.wav", include_bytes!("clips/tone.wav")),
    ("tone.flac", include_bytes!("clips/tone.flac")),
    ("tone.ogg", include_bytes!("clips/tone.ogg")),
    ("tone.mp3", include_bytes!("clips/tone.mp3")),
];

/// Four seconds that rise in pitch, so that no two places sound alike.
const SWEEPS: [(&str, &[u8]); 3] = [
    ("sweep.flac", include_bytes!("clips/sweep.flac")),
    ("sweep.ogg", include_bytes!("clips/sweep.ogg")),
    ("sweep.mp3", include_bytes!("clips/sweep.mp3")),
];

impl Rig {
    fn file(&mut self, path: &str, bytes: &[u8], is_streamed: bool) -> AssetRef<AudioClip> {
        let (guid, load_type) = (Guid::derive(path), if is_streamed { "stream" } else { "buffer" });
        let sidecar = format!(r#"{{ "id": "{guid}", "audio": {{ "loadType": "{load_type}" }} }}"#);
        self.files.insert(format!("{path}.meta.json"), sidecar);
        self.files.insert(path, bytes);
        self.listen(3);
        self.world().resource::<SceneAssets>().unwrap().acquire(&AssetRef::<AudioClip>::new(guid));
        self.listen(1);
        guid.into()
    }

    fn clip(&self, asset: &AssetRef<AudioClip>) -> &AudioClip {
        self.app.world().resource::<Assets>().unwrap().get(asset).unwrap()
    }
}

fn wav(channels: u16, data: &[u8]) -> Vec<u8> {
    let [size, format] = [data.len() as u32, 1 | u32::from(channels) << 16];
    let (per_second, layout) = (8000 * u32::from(channels), u32::from(channels) | 8 << 16);
    let header = [(size + 36).to_le_bytes(), *b"WAVE", *b"fmt "].concat();
    let words = [16, format, 8000, per_second, layout].map(u32::to_le_bytes).concat();
    [&b"RIFF"[..], &header, &words, b"data", &size.to_le_bytes(), data].concat()
}

#[test]
fn every_format_has_its_exact_length_and_loops_in_phase_whether_streamed_or_not() {
    for (path, bytes) in TONES {
        for is_streamed in [false, true] {
            let mut rig = Rig::new();
            let clip = rig.file(path, bytes, is_streamed);
            assert_eq!(
                (rig.clip(&clip).duration(), rig.clip(&clip).is_streamed()),
                (0.25, is_streamed),
                "{path}"
            );
            rig.spawn(AudioSource::new(clip).with_looping(true));
            let take = rig.listen(60);
            let heard = [take.amplitudes(400.0), take.amplitudes(700.0)];
            let errors =
                heard.as_flattened().iter().zip([0.5, 0.0, 0.0, 0.25]).map(|(a, b)| (a - b).abs());
            assert!(errors.fold(0.0, f64::max) < 0.03, "{path}: {heard:?}");
        }
    }
}

#[test]
fn a_stream_starts_pauses_and_jumps_at_the_very_samples_of_a_decoded_clip() {
    for (path, bytes) in SWEEPS {
        let [decoded, streamed] = [false, true].map(|is_streamed| {
            let mut rig = Rig::new();
            let source = AudioSource::new(rig.file(path, bytes, is_streamed));
            let radio = rig.spawn(source);
            let mut heard = rig.listen(3).0;
            for seconds in [3.21, 0.3, 2.5] {
                rig.source(radio).time = seconds;
                heard.extend(rig.listen(6).0);
            }
            rig.source(radio).playing = false;
            assert!(rig.settled().is_silent());
            rig.source(radio).playing = true;
            assert!(!rig.settled().is_silent());
            heard
        });
        let errors = decoded.iter().zip(&streamed).map(|(a, b)| (a[0] - b[0]).abs());
        assert!(errors.fold(0.0, f32::max) < 1e-3, "{path}");
        assert!(decoded.iter().any(|frame| frame[0] > 0.4));
    }
}

#[test]
fn a_long_clip_keeps_only_its_file_in_memory() {
    let file = wav(1, &vec![192; 8000 * 200]);
    let mut rig = Rig::new();
    rig.listen(1);
    let mut clip = AssetRef::NONE;
    let counted = allocation_counter::measure(|| clip = rig.file("long.wav", &file, false));
    // The source has a copy too. Decoded, it would take eight times the file.
    assert!(counted.bytes_current < 2 * file.len() as i64 + 100_000, "{counted:?}");
    assert_eq!(rig.clip(&clip).duration(), 200.0);
    rig.spawn(AudioSource::new(clip).with_time(199.0));
    assert_eq!(rig.listen(30).last(), 0.5);
}

#[test]
fn a_changed_file_is_heard_at_once() {
    let mut rig = Rig::new();
    let source = AudioSource::new(rig.file("hum.wav", &wav(1, &[192; 800]), false));
    rig.spawn(source.with_looping(true));
    assert_eq!(rig.listen(3).last(), 0.5);
    rig.files.insert("hum.wav", wav(1, &[160; 400]));
    assert_eq!(rig.listen(9).last(), 0.25);
}

#[test]
fn an_undecodable_clip_warns_with_its_entity_and_the_others_play() {
    let mut rig = Rig::new();
    let broken = AudioSource::new(Guid::derive("song.m4a"));
    let broken = rig.world().spawn((Named::new("Radio"), broken));
    rig.file("song.m4a", b"\0\0\0\x18ftypM4A ", false);
    rig.source(broken).playing = true;
    let sound = AudioSource::new(rig.tone(400.0, 1.0));
    rig.spawn(sound);
    rig.listen(6).assert_has(400.0, [0.5; 2]);
    assert!(!rig.source(broken).playing);
    rig.assert_warnings(&[r#"entity "Radio": `AudioSource.clip`: song.m4a: it is no WAV"#]);
}

#[test]
fn a_damaged_file_plays_or_warns() {
    let mut rng = modoki_frame::Rng::new(1);
    let (mut played, mut refused) = (0, 0);
    for round in 0..120 {
        let (path, whole) = TONES[round % 4];
        let mut bytes = whole.to_vec();
        for _ in 0..3 {
            let reach = if rng.chance(0.5) { 60 } else { bytes.len() as i64 };
            bytes[rng.int(0..reach) as usize] = rng.bits() as u8;
        }
        bytes.truncate(rng.int(0..whole.len() as i64 * 3) as usize);
        let mut rig = Rig::new();
        let source = AudioSource::new(rig.file(path, &bytes, round % 8 < 4));
        let radio = rig.spawn(source.with_looping(true));
        assert!(rig.listen(20).0.as_flattened().iter().all(|sample| sample.is_finite()));
        let is_playing = rig.source(radio).playing;
        assert_eq!(is_playing, rig.world().warnings().to_vec().is_empty());
        *(if is_playing { &mut played } else { &mut refused }) += 1;
    }
    assert!(played > 10 && refused > 10, "{played}, {refused}");
}
