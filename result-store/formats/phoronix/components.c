#include "result-store/formats/phoronix/components.h"

#include <string.h>

#define MAX_KEY_LENGTH 32
#define MAX_SUBJECT_LENGTH 120

static const char *const hardware_keys[] = {
    "Processor", "Motherboard", "Chipset",     "Memory", "Disk",       "Graphics",      "Audio",
    "Monitor",   "Network",     "Accelerator", "Device", "Device API", "Device Driver", NULL,
};
static const char *const software_keys[] = {
    "OS",     "Kernel", "Desktop",  "Display Server", "Display Driver",    "OpenGL",       "OpenCL",
    "Vulkan", "CUDA",   "Compiler", "File-System",    "Screen Resolution", "System Layer", NULL,
};

/* An item's key, and the member of the device that it stands for. */
static const char *const device_items[][2] = {
    {"Device", "name"},
    {"Device API", "api"},
    {"Device Driver", "driver"},
};

BrComponentKind br_component_kind(const char *key, gsize length)
{
    char name[MAX_KEY_LENGTH + 1] = "";
    if (length <= MAX_KEY_LENGTH)
        memcpy(name, key, length);
    if (g_strv_contains(hardware_keys, name))
        return BR_COMPONENT_HARDWARE;
    return g_strv_contains(software_keys, name) ? BR_COMPONENT_SOFTWARE : BR_COMPONENT_UNKNOWN;
}

/* 0 unless `text` starts with "Key: ". */
static gsize key_length(const char *text)
{
    for (gsize length = 0; length <= MAX_KEY_LENGTH && text[length] && text[length] != ','; length++)
        if (text[length] == ':' && text[length + 1] == ' ')
            return length;
    return 0;
}

BrComponentKind br_component_kind_at(const char *text)
{
    return br_component_kind(text, key_length(text));
}

const char *br_component_key_before(const char *start, const char *end)
{
    for (const char *at = end - MIN(end - start, MAX_KEY_LENGTH); at < end; at++)
        if (*at == ' ' && br_component_kind(at + 1, (gsize)(end - at - 1)) != BR_COMPONENT_UNKNOWN)
            return at + 1;
    return NULL;
}

static gboolean has_any(const char *text, const char *const *words)
{
    while (*words && !strstr(text, *words))
        words++;
    return *words != NULL;
}

/* "Graphics" names what drives the display, which on a server is an emulated or management chip. With two
 * cards listed, which one ran is not known. */
static gboolean is_real_gpu(const char *graphics)
{
    static const char *const makers[] = {"nvidia", "geforce", "quadro",   "tesla", "amd",
                                         "radeon", "firepro", "intel",    "apple", "mali",
                                         "adreno", "powervr", "instinct", NULL};
    static const char *const others[] = {"llvmpipe", "softpipe", "virt", "paravirtual",
                                         "es1000",   " + ",      NULL};
    g_autofree char *lower = g_ascii_strdown(graphics, -1);
    return has_any(lower, makers) && !has_any(lower, others);
}

json_t *br_components_of(const BrIdentity *identity, BrComponentKind kind)
{
    json_t *items = json_copy(kind == BR_COMPONENT_SOFTWARE ? identity->software : identity->hardware);
    const char *graphics = br_json_get_text(items, "Graphics");
    for (gsize i = 0; kind == BR_COMPONENT_HARDWARE && i < G_N_ELEMENTS(device_items); i++) {
        const char *value = br_json_get_text(identity->device->json, device_items[i][1]);
        if (value && (g_strcmp0(value, graphics) != 0 || !is_real_gpu(value)))
            br_json_set_text(items, device_items[i][0], value);
    }
    return items;
}

char *br_components_join(const BrIdentity *identity, BrComponentKind kind)
{
    g_autoptr(json_t) items = br_components_of(identity, kind);
    GString *list = g_string_new(NULL);
    const char *key;
    json_t *value;
    json_object_foreach (items, key, value)
        g_string_append_printf(list, "%s%s: %s", list->len > 0 ? ", " : "", key, json_string_value(value));
    return g_string_free(list, FALSE);
}

void br_components_set(BrIdentity *identity, BrComponentKind kind, const char *key, const char *value)
{
    if (!*value)
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(device_items); i++) {
        if (g_str_equal(key, device_items[i][0])) {
            br_device_set_text(identity->device, device_items[i][1], value);
            return;
        }
    }
    br_json_set_text(kind == BR_COMPONENT_SOFTWARE ? identity->software : identity->hardware, key, value);
    if (g_str_equal(key, "Graphics") && !identity->device->name && is_real_gpu(value))
        br_device_set_text(identity->device, "name", value);
}

/* A comma ends an item only where another key follows it. */
static const char *item_end(const char *at)
{
    while (*at && (at[0] != ',' || at[1] != ' ' || key_length(at + 2) == 0))
        at++;
    return at;
}

void br_components_parse(BrIdentity *identity, BrComponentKind kind, const char *list)
{
    while (*list) {
        const gsize length = key_length(list);
        const char *start = length > 0 ? list + length + strlen(": ") : list;
        const char *end = item_end(start);
        g_autofree char *key = length > 0 ? g_strndup(list, length) : g_strdup("Other");
        g_autofree char *value = g_strndup(start, (gsize)(end - start));
        br_components_set(identity, kind, g_strstrip(key), g_strstrip(value));
        list = *end ? end + strlen(", ") : end;
    }
}

static gboolean is_subject(const BrResult *result, const char *words)
{
    for (guint i = 0; i < result->identities->len; i++) {
        const BrIdentity *identity = result->identities->pdata[i];
        const char *processor = br_json_get_text(identity->hardware, "Processor");
        if ((processor && strstr(processor, words)) ||
            g_strcmp0(br_json_get_text(identity->software, "System Layer"), words) == 0)
            return TRUE;
    }
    return FALSE;
}

void br_components_split_title(BrResult *result)
{
    const char *verb = result->description ? NULL : g_strrstr(result->title, " testing ");
    if (!verb || !strstr(verb, " via the Phoronix Test Suite"))
        return;
    for (char *at = result->title + MAX(0, verb - result->title - MAX_SUBJECT_LENGTH); at < verb; at++) {
        g_autofree char *words = *at == ' ' ? g_strndup(at + 1, (gsize)(verb - at - 1)) : NULL;
        if (words && is_subject(result, words)) {
            result->description = g_strdup(g_strchug(at));
            *at = '\0';
            g_strchomp(result->title);
            return;
        }
    }
}
