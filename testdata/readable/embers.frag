#version 330 core
// Translated from "Tests/Embers" by shaderport.
//
// Embers: sparks that drift up a sprite.

// What each pixel needs.
struct v2f {
    vec2 uv;
};

uniform sampler2D _MainTex; // its alpha masks the sparks
uniform vec4 _Shape;
uniform vec4 _Tint;
uniform float _Layers;
uniform vec4 _Time;

in vec2 v_uv;
out vec4 fragColor;

const float UNITY_HALF_PI = 1.57079632679;
const float CELLS = 5.0; // across the sprite

// How much dimmer each layer is than the last.
const float FALLOFF = 0.6;

// The built-in smoothstep needs its first edge below its second.
float reverseSmoothstep(float a, float b, float x) {
    float t = clamp((x - a) / (b - a), 0.0, 1.0);
    return t * t * (3.0 - 2.0 * t);
}

void turn(inout vec2 p, float angle) {
    float s = sin(angle);
    float c = cos(angle);
    p = vec2(c * p.x - s * p.y, s * p.x + c * p.y);
}

float spark(vec3 p) {
    float _Size = _Shape.x;

    turn(p.xy, p.z * UNITY_HALF_PI * .1);
    float distance = length(fract(p.xy * CELLS) - 0.5);
    return distance < _Size ? 1.0 - distance / _Size : 0.0;
}

vec4 frag(v2f i) {
    float _Speed = _Shape.y;

    const float lift = 0.25;
    vec4 color = texture(_MainTex, i.uv);

    // Farther layers are dimmer.
    float glow = 0.0;
    float strength = 1.0;
    for (int layer = 0; float(layer) < _Layers; layer++, strength *= FALLOFF) {
        glow += strength * spark(vec3(i.uv.x, i.uv.y - _Time.y * _Speed, layer)); // rising
    }

    color.rgb += (_Tint * glow).rgb;
    return mix(
        vec4(color.rgb * (1.0 - lift) + lift * _Tint.rgb, color.a * color.a),
        color,
        reverseSmoothstep(0.9, 0.1, abs(i.uv.y - 0.5))
    );
}

void main() {
    fragColor = frag(v2f(v_uv));
}
