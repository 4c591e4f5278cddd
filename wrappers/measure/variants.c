#include "wrappers/measure/variants.h"

#include <string.h>

static void expand(GPtrArray *variants, const char *prefix, char *const *words)
{
    while (*words && !**words)
        words++;
    if (!*words) {
        g_ptr_array_add(variants, g_strdup(prefix));
        return;
    }
    const int name_length = (int)strcspn(*words, "=");
    g_auto(GStrv) values = g_strsplit((*words)[name_length] ? *words + name_length + 1 : "1", ",", -1);
    for (char **value = values; *value; value++) {
        g_autofree char *longer =
            g_strdup_printf("%s%s%.*s=%s", prefix, *prefix ? " " : "", name_length, *words, *value);
        expand(variants, longer, words + 1);
    }
}

GPtrArray *br_variants_expand(const char *notation)
{
    GPtrArray *variants = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) alternatives = g_strsplit(notation && *notation ? notation : " ", "|", -1);
    for (char **alternative = alternatives; *alternative; alternative++) {
        g_auto(GStrv) words = g_strsplit(*alternative, " ", -1);
        expand(variants, "", words);
    }
    return variants;
}

guint br_variant_number(const char *variant, const char *name, guint fallback)
{
    const gsize length = strlen(name);
    for (const char *at = variant; at && (at = strstr(at, name)); at++)
        if ((at == variant || at[-1] == ' ') && at[length] == '=')
            return (guint)g_ascii_strtoull(at + length + 1, NULL, 10);
    return fallback;
}

static gboolean is_offered(const char *variant, const BrDeviceInfo *info)
{
    static const struct {
        const char *name;
        BrCapabilities any_of;
    } needs[] = {
        {"DOT_PRODUCT", BR_CAN_DOT_PRODUCT},
        {"DUAL_ISSUE", BR_CAN_DUAL_ISSUE},
        {"SATURATING", BR_CAN_DOT_KHR},
        {"SUBGROUP", BR_CAN_SET_SUBGROUP},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(needs); i++)
        if (br_variant_number(variant, needs[i].name, 0) && !(info->capabilities & needs[i].any_of))
            return FALSE;
    return TRUE;
}

/* The subgroup in which warps of that width can exchange registers, or 0. NVIDIA's need no variant: they are
 * what warp.cl takes by default. */
static guint subgroup_for(guint warp, const BrDeviceInfo *info)
{
    const BrCapabilities intel = BR_CAN_SHUFFLE_INTEL | BR_CAN_SET_SUBGROUP;
    if (info->capabilities & BR_CAN_AMDGCN)
        return warp >= 32 && warp <= info->subgroup_items ? info->subgroup_items : 0;
    return (info->capabilities & intel) == intel && warp <= 32 ? warp : 0;
}

GPtrArray *br_variants_for_device(const char *notation, guint warps, const BrDeviceInfo *info)
{
    g_autoptr(GPtrArray) listed = br_variants_expand(notation);
    GPtrArray *variants = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < listed->len; i++) {
        const char *variant = listed->pdata[i];
        if (!is_offered(variant, info))
            continue;
        for (guint warp = 64; warp >= 16; warp /= 2)
            if (warps & warp && subgroup_for(warp, info))
                g_ptr_array_add(variants, g_strdup_printf("%s SUBGROUP=%u WARP=%u", variant,
                                                          subgroup_for(warp, info), warp));
        g_ptr_array_add(variants, g_strdup(variant));
    }
    return variants;
}
