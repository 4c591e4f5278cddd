#include "wrappers/device/info.h"

void br_device_info_free(BrDeviceInfo *info)
{
    if (!info)
        return;
    g_free(info->selector);
    g_free(info->name);
    g_free(info->vendor);
    g_free(info->driver);
    g_free(info->library);
    g_free(info->fingerprint);
    g_free(info->version);
    g_free(info->platform);
    g_free(info->uuid);
    g_free(info->pci);
    json_decref(info->environment);
    g_free(info);
}

char *br_device_uuid_text(const guint8 bytes[16])
{
    GString *text = g_string_new(NULL);
    guint8 any = 0;
    for (int i = 0; i < 16; i++) {
        g_string_append_printf(text, "%s%02x", i == 4 || i == 6 || i == 8 || i == 10 ? "-" : "", bytes[i]);
        any |= bytes[i];
    }
    return g_string_free(text, any == 0);
}

/* Ranks devices. Where the FP32 limit is unknown, a compute unit is taken to have 64 lanes, or 8 on an
 * integrated GPU or a CPU. */
static double strength(const BrDeviceInfo *info)
{
    const double lanes = info->type == BR_DEVICE_CPU || info->shares_host_memory ? 8 : 64;
    const double estimate = 2 * lanes * info->compute_units * info->clock_mhz * 1e6;
    return info->limits[BR_LIMIT_FP32] > 0 ? info->limits[BR_LIMIT_FP32] : estimate;
}

json_t *br_device_info_to_json(const BrDeviceInfo *info)
{
    static const char *const type_names[] = {"gpu", "accelerator", "cpu"};
    static const char *const limit_names[BR_LIMIT_COUNT] = {
        NULL,         "fp64",        "fp32",        "fp16",        "int32",
        "int8-dot",   "tensor-fp64", "tensor-tf32", "tensor-fp16", "tensor-bf16",
        "tensor-fp8", "tensor-int8", "memory",      "local",       "bus",
    };
    json_t *limits = json_object();
    for (int i = BR_LIMIT_NONE + 1; i < BR_LIMIT_COUNT; i++)
        if (info->limits[i] > 0)
            json_object_set_new(limits, limit_names[i], json_real(info->limits[i]));

    json_t *json = json_pack("{s:s, s:s, s:s, s:s, s:s, s:s*, s:s*, s:s, s:s, s:s*}", "name", info->name,
                             "api", info->api, "selector", info->selector, "vendor", info->vendor, "type",
                             type_names[info->type], "uuid", info->uuid, "pci", info->pci, "driver",
                             info->driver, "version", info->version, "platform", info->platform);
    if (info->library)
        json_object_set_new(json, "library", json_string(info->library));
    if (info->platform)
        json_object_set_new(json, "platform_index", json_integer(info->platform_index));
    json_object_set_new(json, "device_index", json_integer(info->device_index));
    json_object_set_new(json, "compute_units", json_integer(info->compute_units));
    json_object_set_new(json, "clock_mhz", json_integer(info->clock_mhz));
    json_object_set_new(json, "memory_bytes", json_integer((json_int_t)info->memory_bytes));
    if (info->cache_bytes > 0)
        json_object_set_new(json, "cache_bytes", json_integer((json_int_t)info->cache_bytes));
    json_object_set_new(json, "strength", json_real(strength(info)));
    json_object_set_new(json, "limits", limits);
    if (info->environment)
        json_object_set(json, "environment", info->environment);
    return json;
}
