#include "wrappers/device/info.h"

#include <string.h>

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

void br_device_info_set_architecture(BrDeviceInfo *info, const BrArchitecture *architecture)
{
    info->architecture = architecture;
    if (architecture) {
        info->capabilities |= architecture->family->capabilities;
        info->subgroup_items = architecture->family->subgroup_items;
    } else if (info->nvidia_arch > 0) { /* older or newer than the table */
        info->capabilities |= BR_CAN_PTX | (info->nvidia_arch >= 61 ? BR_CAN_DOT_PTX : 0);
        info->subgroup_items = 32;
    }
}

gboolean br_device_info_is_usable(const BrDeviceInfo *info)
{
    return info->opencl_c == 0 || info->opencl_c >= 120;
}

/* Of a GPU that the table lacks, or of a CPU. Intel's units are far smaller than other vendors'. */
static double guessed_lanes(const BrDeviceInfo *info)
{
    const gboolean small =
        info->type == BR_DEVICE_CPU || info->shares_host_memory || strstr(info->vendor, "Intel");
    return small ? 8 : 64;
}

/* Ranks devices by their FP32 rate. Mesa counts for half, so that the maker's own driver for a card comes
 * first.
 */
static double strength(const BrDeviceInfo *info)
{
    const double guess = 2 * guessed_lanes(info) * info->compute_units * info->clock_mhz * 1e6;
    const double rate = info->limits[BR_LIMIT_FP32] > 0 ? info->limits[BR_LIMIT_FP32] : guess;
    return !br_device_info_is_usable(info) ? 0 : info->through_mesa ? rate / 2 : rate;
}

json_t *br_device_info_to_json(const BrDeviceInfo *info)
{
    static const char *const type_names[] = {"gpu", "accelerator", "cpu"};
    json_t *limits = json_object();
    for (BrLimit i = BR_LIMIT_NONE + 1; i < BR_LIMIT_COUNT; i++)
        if (info->limits[i] > 0)
            json_object_set_new(limits, br_limit_name(i), json_real(info->limits[i]));

    json_t *json = json_pack("{s:s, s:s, s:s, s:s, s:s, s:s*, s:s*, s:s, s:s, s:s*}", "name", info->name,
                             "api", info->api, "selector", info->selector, "vendor", info->vendor, "type",
                             type_names[info->type], "uuid", info->uuid, "pci", info->pci, "driver",
                             info->driver, "version", info->version, "platform", info->platform);
    if (info->library)
        json_object_set_new(json, "library", json_string(info->library));
    if (info->platform)
        json_object_set_new(json, "platform_index", json_integer(info->platform_index));
    json_object_set_new(json, "device_index", json_integer(info->device_index));
    if (info->architecture)
        json_object_set_new(json, "architecture", json_string(info->architecture->name));
    json_object_set_new(json, "compute_units", json_integer(info->compute_units));
    json_object_set_new(json, "clock_mhz", json_integer(info->clock_mhz));
    json_object_set_new(json, "memory_bytes", json_integer((json_int_t)info->memory_bytes));
    if (info->cache_bytes > 0)
        json_object_set_new(json, "cache_bytes", json_integer((json_int_t)info->cache_bytes));
    json_object_set_new(json, "strength", json_real(strength(info)));
    json_object_set_new(json, "limits", limits);
    if (info->nominal_limits)
        json_object_set_new(json, "nominal_limits", json_true());
    if (info->drives_display)
        json_object_set_new(json, "drives_display", json_true());
    if (info->environment)
        json_object_set(json, "environment", info->environment);
    return json;
}
