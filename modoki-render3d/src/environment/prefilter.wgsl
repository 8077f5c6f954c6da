// Draws the faces of the cubes that light a scene. Follows panorama.wgsl.

// Matches `Job` in prefilter.rs.
struct Job {
    roughness: f32,
    samples: u32,
    // Texels along a side of the source cube's first level.
    source_side: f32,
    padding: f32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var panorama: texture_2d<f32>;
@group(0) @binding(2) var source: texture_cube<f32>;
@group(0) @binding(3) var smooth_sampler: sampler;

const PI = 3.14159265;

struct Ray {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

// Vertices 0 to 2 cover the first face, 3 to 5 the second, and so on.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Ray {
    let x = f32((index % 3u) & 1u) * 4.0 - 1.0;
    let y = f32((index % 3u) & 2u) * 2.0 - 1.0;
    var faces = array(
        vec3f(1.0, y, -x), vec3f(-1.0, y, x),
        vec3f(x, 1.0, -y), vec3f(x, -1.0, y),
        vec3f(x, y, 1.0), vec3f(-x, y, -1.0),
    );
    return Ray(vec4f(x, y, 0.0, 1.0), faces[index / 3u]);
}

// The mean of a grid over the texel, with `samples` to a side, so that no small sun is missed.
@fragment
fn project(ray: Ray) -> @location(0) vec4f {
    let across = dpdx(ray.direction);
    let down = dpdy(ray.direction);
    var sum = vec3f(0.0);
    for (var index = 0u; index < job.samples * job.samples; index++) {
        let at = (vec2f(vec2u(index % job.samples, index / job.samples)) + 0.5) / f32(job.samples) - 0.5;
        let direction = normalize(ray.direction + across * at.x + down * at.y);
        sum += textureSampleLevel(panorama, smooth_sampler, panorama_uv(direction), 0.0).rgb;
    }
    return vec4f(sum / f32(job.samples * job.samples), 1.0);
}

// The mean of four texels, by their solid angles, which shrink towards a face's corners.
@fragment
fn halve(ray: Ray) -> @location(0) vec4f {
    let quarter = mat2x3f(dpdx(ray.direction), dpdy(ray.direction)) * 0.25;
    var sum = vec4f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let direction = ray.direction + quarter * (vec2f(vec2u(corner & 1u, corner >> 1u)) * 2.0 - 1.0);
        let color = textureSampleLevel(source, smooth_sampler, direction, 0.0).rgb;
        sum += vec4f(color, 1.0) * pow(length(direction), -3.0);
    }
    return sum / sum.a;
}

// The mean over the GGX lobe of a surface that is seen head on. At roughness 1, that lobe is
// Lambert's. Each sample reads the mip level whose texels are as large as its share of the lobe.
@fragment
fn blur(ray: Ray) -> @location(0) vec4f {
    let normal = normalize(ray.direction);
    let tangent = normalize(cross(select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(normal.y) > 0.999), normal));
    let basis = mat3x3f(tangent, cross(normal, tangent), normal);
    let a2 = pow(job.roughness, 4.0);
    // The rest of the lobe is reflected into the surface, so no sample is spent on it.
    let usable = 1.0 / (1.0 + a2);
    let texel = 4.0 * PI / (6.0 * job.source_side * job.source_side);

    var sum = vec4f(0.0);
    for (var index = 0u; index < job.samples; index++) {
        let share = (f32(index) + 0.5) / f32(job.samples) * usable;
        let cos2_half = (1.0 - share) / (1.0 + (a2 - 1.0) * share);
        let up = 2.0 * cos2_half - 1.0;
        let turn = fract(f32(index) * 0.618034) * 2.0 * PI;
        let direction = vec3f(vec2f(cos(turn), sin(turn)) * sqrt(max(1.0 - up * up, 0.0)), up);

        let spread = 1.0 + cos2_half * (a2 - 1.0);
        let solid_angle = 4.0 * PI * spread * spread / a2 * usable / f32(job.samples);
        let level = max(0.5 * log2(solid_angle / texel) + 0.5, 0.0);
        sum += vec4f(textureSampleLevel(source, smooth_sampler, basis * direction, level).rgb, 1.0) * up;
    }
    return sum / sum.a;
}
