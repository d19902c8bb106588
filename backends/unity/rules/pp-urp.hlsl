// Post Processing's names in URP's words. The two give PARAM and ARGS opposite meanings.

#define SAMPLER2D(name) SAMPLER(name)
#define SAMPLER3D(name) SAMPLER(name)
#define TEXTURE2D_SAMPLER2D(name, state) TEXTURE2D(name); \
    SAMPLER(state);
#define TEXTURE3D_SAMPLER3D(name, state) TEXTURE3D(name); \
    SAMPLER(state);
#define TEXTURE2D_ARGS(name, state) TEXTURE2D_PARAM(name, state)
#define TEXTURE2D_PARAM(name, state) TEXTURE2D_ARGS(name, state)
#define TEXTURE3D_ARGS(name, state) TEXTURE3D_PARAM(name, state)
#define TEXTURE3D_PARAM(name, state) TEXTURE3D_ARGS(name, state)
