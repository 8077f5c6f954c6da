// Works out the surface at a pixel. Follows vertex.wgsl and surface.wgsl, and the constant
// FEATURES, whose bits match `Features` in materials/features.rs.

const COLOR_MAP = 1u << 0u;
const ROUGHNESS_MAP = 1u << 1u;
const METALNESS_MAP = 1u << 2u;
const RELIEF_MAP = 1u << 3u;
const DISPLACEMENT_MAP = 1u << 4u;
const EMISSIVE_MAP = 1u << 5u;
const ALPHA_MAP = 1u << 6u;
const OCCLUSION_MAP = 1u << 7u;
const LIGHT_MAP = 1u << 8u;
const RELIEF_IS_BUMP = 1u << 9u;
const VERTEX_COLORS = 1u << 10u;
const FLAT_SHADING = 1u << 11u;
const ALPHA_TEST = 1u << 12u;
const SHOWS_BACKS = 1u << 13u;
const UNLIT = 1u << 14u;
const TRANSPARENT = 1u << 15u;

// Matches `MaterialData` in materials/mod.rs.
struct SharedMaterial {
    // See materials/values.rs.
    values: array<vec4f, 21>,
    // Two rows for each map. The fourth number is 1 for the second set of coordinates.
    uv_rows: array<vec4f, 18>,
    // Scale and bias.
    displacement: vec4f,
}

@group(2) @binding(0) var<uniform> shared_material: SharedMaterial;
@group(2) @binding(1) var color_map: texture_2d<f32>;
@group(2) @binding(2) var color_sampler: sampler;
@group(2) @binding(3) var roughness_map: texture_2d<f32>;
@group(2) @binding(4) var roughness_sampler: sampler;
@group(2) @binding(5) var metalness_map: texture_2d<f32>;
@group(2) @binding(6) var metalness_sampler: sampler;
@group(2) @binding(7) var relief_map: texture_2d<f32>;
@group(2) @binding(8) var relief_sampler: sampler;
@group(2) @binding(9) var displacement_map: texture_2d<f32>;
@group(2) @binding(10) var displacement_sampler: sampler;
@group(2) @binding(11) var emissive_map: texture_2d<f32>;
@group(2) @binding(12) var emissive_sampler: sampler;
@group(2) @binding(13) var alpha_map: texture_2d<f32>;
@group(2) @binding(14) var alpha_sampler: sampler;
@group(2) @binding(15) var occlusion_map: texture_2d<f32>;
@group(2) @binding(16) var occlusion_sampler: sampler;
@group(2) @binding(17) var light_map: texture_2d<f32>;
@group(2) @binding(18) var light_sampler: sampler;

// A driven instance has values of its own, and is still drawn in one call with the others.
fn material_value(in: Varyings, index: u32) -> vec4f {
    if (in.links.y & HAS_VALUES) != 0u {
        return heap_at((in.links.y & VALUES_PLACE) + index);
    }
    return shared_material.values[index];
}

fn map_uv(uvs: vec4f, map: u32) -> vec2f {
    let u = shared_material.uv_rows[2u * map];
    let v = shared_material.uv_rows[2u * map + 1u];
    let uv = vec3f(select(uvs.xy, uvs.zw, u.w > 0.5), 1.0);
    return vec2f(dot(u.xyz, uv), dot(v.xyz, uv));
}

fn surface_of(in: Varyings, is_front: bool) -> Surface {
    let emission = material_value(in, 1u);
    // Roughness, metalness, alpha test and normal scale.
    let finish = material_value(in, 2u);
    // Of the bump, occlusion and light maps, and of the environment.
    let strengths = material_value(in, 3u);

    var base = material_value(in, 0u);
    if (in.links.y & HAS_COLOR) != 0u {
        base = vec4f(in.tint.rgb, base.a);
    }
    if (FEATURES & VERTEX_COLORS) != 0u {
        base *= in.color;
    }
    if (FEATURES & COLOR_MAP) != 0u {
        base *= textureSample(color_map, color_sampler, map_uv(in.uvs, 0u));
    }
    if (FEATURES & ALPHA_MAP) != 0u {
        base.a *= textureSample(alpha_map, alpha_sampler, map_uv(in.uvs, 6u)).g;
    }

    var surface: Surface;
    surface.color = base.rgb;
    surface.alpha = base.a;
    surface.roughness = finish.x;
    surface.metalness = finish.y;
    surface.emissive = emission.rgb * emission.a;
    surface.occlusion = 1.0;
    surface.environment_intensity = strengths.w;
    surface.position = view.eye + in.from_eye;
    surface.world_position = view.origin + surface.position;
    surface.local_position = in.local_position;
    surface.to_eye = direction_to_eye(in.from_eye);
    surface.uv = in.uvs.xy;
    surface.layers = in.links.x;
    surface.receives_shadows = (in.links.y & RECEIVES_SHADOWS) != 0u;

    if (FEATURES & ROUGHNESS_MAP) != 0u {
        surface.roughness *= textureSample(roughness_map, roughness_sampler, map_uv(in.uvs, 1u)).g;
    }
    if (FEATURES & METALNESS_MAP) != 0u {
        surface.metalness *= textureSample(metalness_map, metalness_sampler, map_uv(in.uvs, 2u)).b;
    }
    if (FEATURES & EMISSIVE_MAP) != 0u {
        surface.emissive *= textureSample(emissive_map, emissive_sampler, map_uv(in.uvs, 5u)).rgb;
    }
    if (FEATURES & OCCLUSION_MAP) != 0u {
        let open = textureSample(occlusion_map, occlusion_sampler, map_uv(in.uvs, 7u)).r;
        surface.occlusion = saturate(mix(1.0, open, strengths.y));
    }
    if (FEATURES & LIGHT_MAP) != 0u {
        surface.baked_light = textureSample(light_map, light_sampler, map_uv(in.uvs, 8u)).rgb * strengths.z;
    }

    let side = select(1.0, -1.0, (FEATURES & SHOWS_BACKS) != 0u && !is_front);
    var front = unit(in.normal);
    if (FEATURES & FLAT_SHADING) != 0u {
        let face = unit(cross(unit(dpdx(in.from_eye)), unit(dpdy(in.from_eye))));
        front = face * select(side, -side, dot(face, surface.to_eye) < 0.0);
    } else {
        // Where the normal turns fast across a pixel, a sharp highlight would sparkle.
        let seen = view.view_from_world * front;
        let turn = max(abs(dpdx(seen)), abs(dpdy(seen)));
        surface.roughness = min(max(surface.roughness, 0.0525) + max(turn.x, max(turn.y, turn.z)), 1.0);
    }
    surface.mesh_normal = front * side;
    if (FEATURES & RELIEF_IS_BUMP) != 0u {
        front = bumped(in, front, strengths.x);
    } else if (FEATURES & RELIEF_MAP) != 0u {
        front = normal_mapped(in, front, finish.w);
    }
    surface.normal = front * side;
    return surface;
}

// Red points along u and green up the image, as in glTF.
fn normal_mapped(in: Varyings, normal: vec3f, scale: f32) -> vec3f {
    let uv = map_uv(in.uvs, 3u);
    let bend = (textureSample(relief_map, relief_sampler, uv).xyz * 2.0 - 1.0) * vec3f(scale, scale, 1.0);

    // For a mesh without tangents, they come from how the coordinates change across the pixel.
    let across = dpdx(uv);
    let down = dpdy(uv);
    let steps = mat2x3f(dpdx(in.from_eye), dpdy(in.from_eye)) * sign(across.x * down.y - down.x * across.y);
    var right = steps * vec2f(down.y, -across.y);
    var up = steps * vec2f(down.x, -across.x);
    if abs(in.tangent.w) > 0.5 {
        right = in.tangent.xyz;
        up = cross(normal, right) * in.tangent.w;
    }
    right = unit(right - normal * dot(normal, right));
    up = unit(up - normal * dot(normal, up));
    return unit(right * bend.x + up * bend.y + normal * bend.z);
}

// Mikkelsen's surface gradient. Slopes are per pixel, as in three.js.
fn bumped(in: Varyings, normal: vec3f, scale: f32) -> vec3f {
    let uv = map_uv(in.uvs, 3u);
    let rise = vec2f(
        textureSample(relief_map, relief_sampler, uv + dpdx(uv)).r,
        textureSample(relief_map, relief_sampler, uv + dpdy(uv)).r,
    ) - textureSample(relief_map, relief_sampler, uv).r;
    let across = unit(dpdx(in.from_eye));
    let duals = mat2x3f(cross(unit(dpdy(in.from_eye)), normal), cross(normal, across));
    let area = dot(across, duals[0]);
    return unit(abs(area) * normal - duals * rise * (sign(area) * scale));
}

// The colour and alpha of a pixel that the alpha test lets through.
fn tested_color(in: Varyings, surface: Surface) -> vec4f {
    let color = material_color(in, surface);
    if (FEATURES & ALPHA_TEST) != 0u && color.a < material_value(in, 2u).z {
        discard;
    }
    return color;
}
