// Shows a uniform or a texture of each kind in a column of its own.
Shader "Kinds"
{
    Properties
    {
        _Tint ("Tint", Color) = (0.8, 0.4, 0.2, 0.9)
        _Count ("Count", Integer) = -3
        _Draw ("A name that the method has", Float) = 0.25
        _Black ("Black", 2D) = "black" {}
        _Sky ("Sky", Cube) = "" {}
        _Volume ("Volume", 3D) = "white" {}
        _MainTex ("Sprite", 2D) = "gray" {}
    }
    SubShader { Pass {
        ZTest Always Blend SrcAlpha OneMinusSrcAlpha
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "UnityCG.cginc"
        struct Lamp { float2 at; float power; };
        Lamp _Lamp;
        float4 _Tint, _MainTex_TexelSize;
        int _Count;
        uint _Mask;
        bool _On;
        bool2 _Flips;
        float _Draw, _Weights[3];
        float2 _Points[2];
        float2x2 _Turn;
        sampler2D _MainTex, _Black;
        samplerCUBE _Sky;
        sampler3D _Volume;

        v2f_img vert(appdata_img v) { return vert_img(v); }

        float4 frag(v2f_img i) : SV_Target
        {
            float4 columns[9] = {
                _Tint,
                float4(_Count * -0.1, (_Mask >> 28) / 16.0, _On, 1),
                float4(_Flips, _Draw, 1),
                float4(_Weights[0], _Weights[2], _Points[1].x, 1),
                float4(_Turn[0][1], _Lamp.at.y, _Lamp.power, 1),
                tex2D(_MainTex, i.uv),
                float4(tex2D(_Black, i.uv).rga, 1),
                texCUBE(_Sky, float3(i.uv - 0.5, 1)),
                tex3D(_Volume, i.uv.xyy),
            };
            return columns[(int)(i.uv.x * 8.9)];
        }
        ENDCG
    } }
}
