// Maps the HDR picture in `first`, with the glow in `second`, to the frame, and encodes it as sRGB.
// tone_curves.rs has the same curves.

// Matches `ToneData` in tone.rs.
struct Tone {
    exposure: f32,
    curve: u32,
    has_glow: u32,
    is_supersampled: u32,
}

@group(0) @binding(4) var<uniform> tone: Tone;

@fragment
fn show(pixel: Pixel) -> @location(0) vec4f {
    let quarter = vec2f(dpdx(pixel.uv.x), dpdy(pixel.uv.y)) * 0.25;
    var glow = vec3f(0.0);
    if tone.has_glow != 0u {
        glow = second_at(pixel.uv).rgb;
    }
    if tone.is_supersampled == 0u {
        return encode(fit(textureLoad(first, vec2i(pixel.position.xy), 0).rgb + glow));
    }
    // Averaged after the curve, or one bright sample would whiten its whole pixel.
    var sum = vec3f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let side = vec2f(vec2u(corner & 1u, corner >> 1u)) * 2.0 - 1.0;
        sum += fit(first_at(pixel.uv + side * quarter) + glow);
    }
    return encode(sum * 0.25);
}

fn fit(radiance: vec3f) -> vec3f {
    // Blending may have added up to infinity.
    var color = min(radiance, BRIGHTEST) * tone.exposure;
    if tone.curve == 1u {
        color = aces_filmic(color);
    } else if tone.curve == 2u {
        color = agx(color);
    } else if tone.curve == 3u {
        color = neutral(color);
    }
    return saturate(color);
}

fn encode(color: vec3f) -> vec4f {
    let curve = 1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055;
    return vec4f(select(curve, color * 12.92, color <= vec3f(0.0031308)), 1.0);
}

fn aces_filmic(exposed: vec3f) -> vec3f {
    let into_aces = mat3x3f(
        0.59719, 0.07600, 0.02840,
        0.35458, 0.90834, 0.13383,
        0.04823, 0.01566, 0.83777,
    );
    let out_of_aces = mat3x3f(
        1.60475, -0.10208, -0.00327,
        -0.53108, 1.10813, -0.07276,
        -0.07367, -0.00605, 1.07602,
    );
    let x = into_aces * (exposed / 0.6);
    let fitted = (x * (x + 0.0245786) - 0.000090537) / (0.983729 * x * (x + 0.432951) + 0.238081);
    return out_of_aces * fitted;
}

fn agx(exposed: vec3f) -> vec3f {
    let into_rec2020 = mat3x3f(
        0.6274, 0.0691, 0.0164,
        0.3293, 0.9195, 0.0880,
        0.0433, 0.0113, 0.8956,
    );
    let inset = mat3x3f(
        0.856627, 0.137319, 0.111898,
        0.095121, 0.761242, 0.076799,
        0.048252, 0.101439, 0.811302,
    );
    let outset = mat3x3f(
        1.127101, -0.141330, -0.141330,
        -0.110607, 1.157824, -0.110607,
        -0.016494, -0.016494, 1.251936,
    );
    let out_of_rec2020 = mat3x3f(
        1.6605, -0.1246, -0.0182,
        -0.5876, 1.1329, -0.1006,
        -0.0728, -0.0083, 1.1187,
    );
    let stops = log2(max(inset * (into_rec2020 * exposed), vec3f(1e-10)));
    let x = saturate((stops + 12.47393) / 16.5);
    let sigmoid = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return out_of_rec2020 * pow(max(outset * sigmoid, vec3f(0.0)), vec3f(2.2));
}

fn neutral(exposed: vec3f) -> vec3f {
    let knee = 0.76;
    let toe = min(min(exposed.r, exposed.g), min(exposed.b, 0.08));
    let color = exposed - (toe - 6.25 * toe * toe);
    let peak = max(color.r, max(color.g, color.b));
    if peak < knee {
        return color;
    }
    let new_peak = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    let saturation = 1.0 / (0.15 * (peak - new_peak) + 1.0);
    return mix(vec3f(new_peak), color * (new_peak / peak), saturation);
}
