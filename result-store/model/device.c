#include "result-store/model/device.h"

BrDevice *br_device_new(const json_t *members)
{
    BrDevice *device = g_rc_box_new(BrDevice);
    device->json = json_object();
    br_device_update(device, members);
    return device;
}

BrDevice *br_device_ref(const BrDevice *device)
{
    return g_rc_box_acquire((gpointer)device);
}

static void clear(gpointer device)
{
    json_decref(((BrDevice *)device)->json);
}

void br_device_unref(BrDevice *device)
{
    if (device)
        g_rc_box_release_full(device, clear);
}

void br_device_update(BrDevice *device, const json_t *members)
{
    json_t *json = device->json;
    json_object_update(json, (json_t *)members);
    const json_t *platform_index = json_object_get(json, "platform_index");
    *device = (BrDevice){
        .json = json,
        .name = br_json_get_text(json, "name"),
        .vendor = br_json_get_text(json, "vendor"),
        .api = br_json_get_text(json, "api"),
        .driver = br_json_get_text(json, "driver"),
        .version = br_json_get_text(json, "version"),
        .library = br_json_get_text(json, "library"),
        .uuid = br_json_get_text(json, "uuid"),
        .pci = br_json_get_text(json, "pci"),
        .type = br_json_get_text(json, "type"),
        .platform_index = platform_index ? json_integer_value(platform_index) : -1,
        .device_index = json_integer_value(json_object_get(json, "device_index")),
        .memory_bytes = br_json_get_number(json, "memory_bytes"),
        .architecture = br_json_get_text(json, "architecture"),
        .compute_units = br_json_get_number(json, "compute_units"),
        .clock_mhz = br_json_get_number(json, "clock_mhz"),
        .nominal_limits = json_is_true(json_object_get(json, "nominal_limits")),
        .limits = json_object_get(json, "limits"),
        .estimated_fp32 = br_json_get_number(json, "estimated_fp32"),
        .lacks_compiler = json_is_true(json_object_get(json, "lacks_compiler")),
        .missing = br_json_get_text(json, "missing"),
        .unreachable = br_json_get_text(json, "unreachable"),
        .selector = br_json_get_text(json, "selector"),
        .strength = br_json_get_number(json, "strength"),
        .environment = json_object_get(json, "environment"),
    };
}

void br_device_set_text(BrDevice *device, const char *member, const char *text)
{
    br_json_set_text(device->json, member, text);
    if (!text)
        json_object_del(device->json, member);
    br_device_update(device, NULL);
}
