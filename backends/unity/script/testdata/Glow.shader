// Three passes for URP, the last of which blends.
Shader "Test/Glow"
{
    Properties { _Strength ("Strength", Float) = 1 }
    SubShader
    {
        Cull Off ZWrite Off ZTest Always
        HLSLINCLUDE
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
        #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"
        #pragma vertex Vert
        #pragma fragment frag
        TEXTURE2D(_Sharp);
        float2 _Direction, _Center;
        float _Strength;
        float4 source(float2 uv) { return SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_LinearClamp, uv); }
        ENDHLSL
        Pass
        {
            Name "Blur"
            HLSLPROGRAM
            float4 frag(Varyings i) : SV_Target { return source(i.texcoord + _Direction * _BlitTexture_TexelSize.xy + _ScreenParams.zw / _BlitTextureSize); }
            ENDHLSL
        }
        Pass
        {
            HLSLPROGRAM
            float4 frag(Varyings i) : SV_Target { return source(i.texcoord) + SAMPLE_TEXTURE2D(_Sharp, sampler_LinearClamp, i.texcoord - _Center); }
            ENDHLSL
        }
        Pass
        {
            Name "Add"
            Blend One One
            HLSLPROGRAM
            float4 frag(Varyings i) : SV_Target { return source(i.texcoord) * _Strength * SampleSceneDepth(i.texcoord) * SampleSceneColor(i.texcoord).r; }
            ENDHLSL
        }
    }
}
