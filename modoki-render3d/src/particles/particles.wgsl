// Draws particles, as flat quads or as solids. Follows the view's and the lighting's shaders.

// The styles of a quad. Matches `Style` in instances.rs.
const SOFT_DOT = 1u;
const RIBBON = 2u;
const ADDS = 256u;

@group(2) @binding(0) var image: texture_2d<f32>;
@group(2) @binding(1) var image_sampler: sampler;
// The scene's view depth is in w, wherever the normal in xyz is not zero.
@group(3) @binding(0) var surfaces: texture_2d<f32>;

// Matches `Instance` in instances.rs.
struct Instance {
    @location(8) center: vec3f,
    @location(9) x_axis: vec3f,
    @location(10) y_axis: vec3f,
    @location(11) color: vec4f,
    @location(12) area: vec4f,
    // The distance from a surface within which it fades, or 0.
    @location(13) softness: f32,
    @location(14) style: u32,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    // A solid's normal, or the place on a quad from -1 to 1.
    @location(1) shape: vec3f,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) area: vec4f,
    @location(4) @interpolate(flat, either) softness: f32,
    @location(5) @interpolate(flat, either) style: u32,
}

fn placed(it: Instance, offset: vec3f, shape: vec3f) -> Fragment {
    let position = it.center + offset;
    let pixel = view.clip_from_world * vec4f(position, 1.0);
    return Fragment(pixel, position, shape, it.color, it.area, it.softness, it.style);
}

@vertex
fn place_quad(@builtin(vertex_index) vertex: u32, it: Instance) -> Fragment {
    let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u)) - 0.5;
    return placed(it, it.x_axis * corner.x + it.y_axis * corner.y, vec3f(corner * 2.0, 0.0));
}

@vertex
fn place_solid(@location(0) position: vec3f, @location(1) normal: vec4f, it: Instance) -> Fragment {
    let axes = mat3x3f(it.x_axis, it.y_axis, cross(unit(it.x_axis), it.y_axis));
    return placed(it, axes * position, axes * normal.xyz);
}

// Premultiplied. With no alpha it adds, and so fog must dim it and not colour it.
fn blended(in: Fragment, color: vec3f, alpha: f32) -> vec4f {
    let adds = (in.style & ADDS) != 0u;
    let from_eye = in.position - view.eye;
    let seen = fogged(color, from_eye) - select(vec3f(0.0), fogged(vec3f(0.0), from_eye), adds);
    return vec4f(clamp(seen, vec3f(0.0), vec3f(BRIGHTEST)) * alpha, select(alpha, 0.0, adds));
}

// Never reads outside the `area`, so neighbours on a sheet do not bleed. Mipmaps mix neighbours,
// so a frame that is drawn small takes four samples instead.
fn image_color(area: vec4f, unit: vec2f) -> vec4f {
    let texels = vec2f(textureDimensions(image));
    // A little over half a texel, since filters round their weights.
    let inset = min(0.51 / texels, (area.zw - area.xy) * 0.5);
    let low = area.xy + inset;
    let high = area.zw - inset;
    let uv = mix(area.xy, area.zw, unit);
    let across = dpdx(uv);
    let down = dpdy(uv);
    if all(area == vec4f(0.0, 0.0, 1.0, 1.0)) {
        return textureSampleGrad(image, image_sampler, clamp(uv, low, high), across, down);
    }
    if max(length(across * texels), length(down * texels)) <= 2.0 {
        return textureSampleLevel(image, image_sampler, clamp(uv, low, high), 0.0);
    }
    var sum = vec4f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let step = (vec2f(f32(corner & 1u), f32(corner >> 1u)) - 0.5) * 0.5;
        let at = uv + across * step.x + down * step.y;
        sum += textureSampleLevel(image, image_sampler, clamp(at, low, high), 0.0);
    }
    return sum / 4.0;
}

@fragment
fn shade_quad(in: Fragment) -> @location(0) vec4f {
    var texel = image_color(in.area, in.shape.xy * vec2f(0.5, -0.5) + 0.5);
    let style = in.style & ~ADDS;
    if style == SOFT_DOT || style == RIBBON {
        let reach = select(length(in.shape.xy), abs(in.shape.y), style == RIBBON);
        texel = vec4f(vec3f(1.0), 1.0 - smoothstep(0.0, 1.0, reach));
    }
    var color = in.color * texel;
    if in.softness > 0.0 {
        let surface = textureLoad(surfaces, vec2i(in.pixel.xy), 0);
        let gap = surface.w - view_depth(in.position - view.eye);
        color.a *= select(1.0, saturate(gap / in.softness), dot(surface.xyz, surface.xyz) >= 0.25);
    }
    return blended(in, color.rgb, color.a);
}

@fragment
fn shade_unlit(in: Fragment) -> @location(0) vec4f {
    return blended(in, in.color.rgb, in.color.a);
}

@fragment
fn shade_lit(in: Fragment) -> @location(0) vec4f {
    var surface: Surface;
    surface.color = in.color.rgb;
    surface.normal = unit(in.shape);
    surface.mesh_normal = surface.normal;
    surface.roughness = 0.6;
    surface.occlusion = 1.0;
    surface.environment_intensity = 1.0;
    surface.position = in.position;
    surface.to_eye = direction_to_eye(in.position - view.eye);
    surface.layers = 1u;
    surface.receives_shadows = true;
    return blended(in, lit(surface), in.color.a);
}
