// Translated from "Tests/Embers" by shaderport.
//
// Embers: sparks that drift up a sprite.

struct Uniforms {
    _MainTex_ST: vec4f,
    _Shape: vec4f,
    _Tint: vec4f,
    _Layers: f32,
    _Time: vec4f,
    unity_MatrixVP: mat4x4f,
    unity_ObjectToWorld: mat4x4f,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var _MainTex: texture_2d<f32>; // its alpha masks the sparks
@group(0) @binding(2) var sampler_MainTex: sampler;

struct appdata {
    @location(0) vertex: vec4f,
    @location(1) uv: vec2f,
}

// What each pixel needs.
struct v2f {
    @builtin(position) pos: vec4f,
    @location(0) uv: vec2f,
}

const UNITY_HALF_PI: f32 = 1.57079632679;
const CELLS: f32 = 5.0; // across the sprite

// How much dimmer each layer is than the last.
const FALLOFF: f32 = 0.6;

// Unity's v starts at the bottom of a texture, and this target's at the top.
fn flipV(uv: vec2f) -> vec2f {
    return vec2f(uv.x, 1.0 - uv.y);
}

// The built-in smoothstep needs its first edge below its second.
fn reverseSmoothstep(a: f32, b: f32, x: f32) -> f32 {
    let t = saturate((x - a) / (b - a));
    return t * t * (3.0 - 2.0 * t);
}

fn UnityObjectToClipPos(position: vec3f) -> vec4f {
    return vec4f(position, 1.0) * uniforms.unity_ObjectToWorld * uniforms.unity_MatrixVP;
}

fn vert(v: appdata) -> v2f {
    var o = v2f();
    o.pos = UnityObjectToClipPos(v.vertex.xyz);
    o.uv = v.uv * uniforms._MainTex_ST.xy + uniforms._MainTex_ST.zw;
    return o;
}

fn turn(p: ptr<function, vec2f>, angle: f32) {
    let s = sin(angle);
    let c = cos(angle);
    *p = vec2f(c * (*p).x - s * (*p).y, s * (*p).x + c * (*p).y);
}

fn spark(pIn: vec3f) -> f32 {
    var p = pIn;
    let _Size = uniforms._Shape.x;

    var p_xy = p.xy;
    turn(&p_xy, p.z * UNITY_HALF_PI * .1);
    p = vec3f(p_xy, p.z);
    let distance = length(fract(p.xy * CELLS) - 0.5);
    return select(0.0, 1.0 - distance / _Size, distance < _Size);
}

fn frag(i: v2f) -> vec4f {
    let _Speed = uniforms._Shape.y;

    let lift = 0.25;
    var color = textureSample(_MainTex, sampler_MainTex, flipV(i.uv));

    // Farther layers are dimmer.
    var glow = 0.0;
    var strength = 1.0;
    for (var layer = 0; f32(layer) < uniforms._Layers; layer++) {
        glow += strength * spark(vec3f(i.uv.x, i.uv.y - uniforms._Time.y * _Speed, f32(layer))); // rising
        strength *= FALLOFF;
    }

    color = vec4f(color.rgb + (uniforms._Tint * glow).rgb, color.a);
    return mix(
        vec4f(color.rgb * (1.0 - lift) + lift * uniforms._Tint.rgb, color.a * color.a),
        color,
        reverseSmoothstep(0.9, 0.1, abs(i.uv.y - 0.5)),
    );
}

@vertex
fn vs_main(in: appdata) -> v2f {
    var result = vert(in);
    // OpenGL's depth runs from -w to w, and WebGPU's from 0.
    result.pos.z = (result.pos.z + result.pos.w) * 0.5;
    return result;
}

@fragment
fn fs_main(in: v2f) -> @location(0) vec4f {
    return frag(in);
}
