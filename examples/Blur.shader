// A Gaussian blur for the Built-in pipeline. Blurring across and then down takes 26 samples, where one pass would take 169.
// In OnRenderImage, do what Blur.scene.toml does:
//
//     Graphics.Blit(source, temporary, material, 0);
//     Graphics.Blit(temporary, destination, material, 1);
Shader "Shaderport/Blur"
{
    Properties
    {
        [HideInInspector] _MainTex ("Screen", 2D) = "white" {}

        // Past 12 the samples would skip texels. For a wider blur, use a smaller render texture.
        _Radius ("Radius (texels)", Range(0, 12)) = 8
    }

    CGINCLUDE
    #include "UnityCG.cginc"

    #define TAPS 6 // on each side

    sampler2D _MainTex;
    float4 _MainTex_TexelSize;
    float _Radius;

    fixed4 blur(float2 uv, float2 direction)
    {
        float2 stride = direction * _MainTex_TexelSize.xy * _Radius / TAPS;

        float4 sum = tex2D(_MainTex, uv);
        float total = 1.0;
        for (int i = 1; i <= TAPS; i++)
        {
            // The last sample lies 2.5 standard deviations out.
            float deviations = 2.5 * i / TAPS;
            float weight = exp(-0.5 * deviations * deviations);
            sum += weight * (tex2D(_MainTex, uv + stride * i) + tex2D(_MainTex, uv - stride * i));
            total += 2.0 * weight;
        }
        return sum / total;
    }
    ENDCG

    SubShader
    {
        Cull Off ZWrite Off ZTest Always

        Pass
        {
            Name "Horizontal"

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            fixed4 frag(v2f_img i) : SV_Target
            {
                return blur(i.uv, float2(1, 0));
            }
            ENDCG
        }

        Pass
        {
            Name "Vertical"

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            fixed4 frag(v2f_img i) : SV_Target
            {
                return blur(i.uv, float2(0, 1));
            }
            ENDCG
        }
    }
}
