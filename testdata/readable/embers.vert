#version 330 core
// Translated from "Tests/Embers" by shaderport.
//
// Embers: sparks that drift up a sprite.

struct appdata {
    vec4 vertex;
    vec2 uv;
};

// What each pixel needs.
struct v2f {
    vec4 pos;
    vec2 uv;
};

uniform vec4 _MainTex_ST;
uniform mat4 unity_MatrixVP;
uniform mat4 unity_ObjectToWorld;

layout(location = 0) in vec4 a_vertex;
layout(location = 1) in vec2 a_uv;
out vec2 v_uv;

vec4 UnityObjectToClipPos(vec3 position) {
    return vec4(position, 1.0) * unity_ObjectToWorld * unity_MatrixVP;
}

v2f vert(appdata v) {
    v2f o = v2f(vec4(0.0), vec2(0.0));
    o.pos = UnityObjectToClipPos(v.vertex.xyz);
    o.uv = v.uv * _MainTex_ST.xy + _MainTex_ST.zw;
    return o;
}

void main() {
    v2f result = vert(appdata(a_vertex, a_uv));
    gl_Position = result.pos;
    v_uv = result.uv;
}
