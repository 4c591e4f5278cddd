#include "runner/system/devices.h"

#include <string.h>

#include "hardware/pcie.h"
#include "result-store/model/error.h"
#include "result-store/model/number.h"
#include "runner/system/capture.h"
#include "runner/system/host.h"
#include "runner/system/supervisor.h"
#include "runner/system/variables.h"
#include "runner/terminal/output.h"

#define KERNELS "benchrun-kernels"
/* Waking eight GPUs that have no persistence daemon takes a good part of a minute. */
#define DEFAULT_LIST_TIMEOUT_S 120

const char *const br_apis[] = {"opencl", "cuda", NULL};

gboolean br_api_check(const char *api, GError **error)
{
    return !api || g_strv_contains(br_apis, api) ||
           br_fail(error, BR_ERROR_USAGE, "--api takes opencl or cuda, not '%s'", api);
}

char *br_companion_path(const char *program)
{
    const char *override = g_getenv("BENCHRUN_KERNELS");
    if (override && *override && g_str_equal(program, KERNELS))
        return g_canonicalize_filename(override, NULL);
    g_autofree char *path = g_build_filename(br_host()->program_folder, program, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

GPtrArray *br_devices_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)br_device_unref);
}

/* Drivers print to standard output too, so a line that is neither a device nor a warning is passed over. The
 * warnings (char *) are added to `warnings`. */
static GPtrArray *read_devices(const GString *output, GPtrArray *warnings)
{
    GPtrArray *devices = br_devices_new();
    g_auto(GStrv) lines = g_strsplit(output->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(json_t) json = json_loads(*line, 0, NULL);
        g_autoptr(BrDevice) device = br_device_new(json);
        if (device->name && device->selector)
            g_ptr_array_add(devices, g_steal_pointer(&device));
        else if (br_json_get_text(json, "warning"))
            g_ptr_array_add(warnings, g_strdup(br_json_get_text(json, "warning")));
    }
    return devices;
}

/* Asks again with each driver tried on its own first, so that a broken one does not hide the others' devices.
 * NULL if that gives none. */
static GPtrArray *list_sound_drivers(BrProcessOptions launch, GPtrArray *warnings)
{
    char seconds[BR_NUMBER_SIZE];
    g_auto(GStrv) environment =
        g_environ_setenv(g_strdupv((GStrv)launch.environment), "BENCHRUN_PROBE_SECONDS",
                         br_number_exact(launch.timeout_s / 2, seconds), TRUE);
    launch.environment = environment;
    g_autoptr(BrProcess) process = br_process_run(&launch, NULL);
    if (!process)
        return NULL;
    g_autoptr(GPtrArray) devices = read_devices(process->output, warnings);
    const gboolean found = process->ending == BR_ENDING_SUCCESS && devices->len > 0;
    return found ? g_steal_pointer(&devices) : NULL;
}

/* The warnings name the broken drivers. They belong in the error, which is all that a stored result or the
 * report of a batch job keeps. */
static void fail_by_driver(const BrProcess *process, const GPtrArray *warnings, GError **error)
{
    g_autoptr(GString) reason = g_string_new(process->reason);
    for (guint i = 0; i < warnings->len; i++)
        g_string_append_printf(reason, "; %s", (const char *)warnings->pdata[i]);
    g_set_error(error, BR_DRIVER_ERROR, BR_ERROR_SYSTEM, "the program that lists the devices %s",
                reason->str);
}

GPtrArray *br_devices_list(const char *api, json_t *variables, GError **error)
{
    g_autofree char *program = br_companion_path(KERNELS);
    if (!program) {
        br_fail(error, BR_ERROR_SYSTEM, KERNELS " is missing from %s", br_host()->program_folder);
        return NULL;
    }
    g_auto(GStrv) environment = br_variables_apply(g_get_environ(), variables);
    BrProcessOptions launch = {.argv = (const char *const[]){program, "devices", "--api", api, NULL},
                               .environment = environment};
    const char *timeout = g_getenv("BENCHRUN_DEVICES_TIMEOUT");
    if (!timeout || !br_number_parse(timeout, &launch.timeout_s))
        launch.timeout_s = DEFAULT_LIST_TIMEOUT_S;
    g_autoptr(BrProcess) process = br_process_run(&launch, error);
    if (!process)
        return NULL;
    g_autofree char *refusal = process->exit_code == 1 ? br_last_line(process->errors) : NULL;
    if (refusal) {
        br_fail(error, BR_ERROR_SYSTEM, "%s", refusal);
        return NULL;
    }
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *devices = process->ending == BR_ENDING_SUCCESS ? read_devices(process->output, warnings)
                         : g_str_equal(api, "opencl")         ? list_sound_drivers(launch, warnings)
                                                              : NULL;
    if (!devices)
        fail_by_driver(process, warnings, error);
    else
        br_print_warnings(warnings);
    return devices;
}

static const char *bare_uuid(const char *uuid)
{
    return g_ascii_strncasecmp(uuid, "GPU-", strlen("GPU-")) == 0 ? uuid + strlen("GPU-") : uuid;
}

gboolean br_device_text_is(const char *text, const char *other)
{
    return text && other && g_ascii_strcasecmp(text, other) == 0;
}

gboolean br_device_uuid_is(const char *uuid, const char *other)
{
    return uuid && other && br_device_text_is(bare_uuid(uuid), bare_uuid(other));
}

gboolean br_device_is_cpu(const BrDevice *device)
{
    return device && br_device_text_is(device->type, "cpu");
}

/* A card lowers its link's speed when idle, so the current speed alone shows no fault; the width does. */
static json_t *describe_link(const char *address)
{
    const BrPcieLinks links = br_pcie_links(address);
    const struct {
        const char *name;
        double number;
    } members[] = {{"speed_gts", links.now.gigatransfers},
                   {"max_speed_gts", links.card.gigatransfers},
                   {"width", links.now.lanes},
                   {"max_width", links.card.lanes}};
    json_t *link = json_object();
    for (gsize i = 0; i < G_N_ELEMENTS(members); i++)
        if (members[i].number > 0)
            br_json_set_number(link, members[i].name, members[i].number);
    return link;
}

json_t *br_device_description(const BrDevice *device)
{
    json_t *description = json_deep_copy(device->json);
    json_object_del(description, "selector");
    json_object_del(description, "strength");
    json_object_del(description, "environment");
    g_autoptr(json_t) link = describe_link(device->pci);
    br_json_set_filled(description, "pcie", link);
    return description;
}

GStrv br_device_set_environment(GStrv environment, const BrDevice *device)
{
    static const char *const variables[][2] = {{"BENCHRUN_API", "api"},
                                               {"BENCHRUN_DEVICE", "selector"},
                                               {"BENCHRUN_DEVICE_NAME", "name"},
                                               {"BENCHRUN_DEVICE_TYPE", "type"},
                                               {"BENCHRUN_DEVICE_UUID", "uuid"},
                                               {"BENCHRUN_DEVICE_PCI", "pci"},
                                               {"BENCHRUN_PLATFORM_INDEX", "platform_index"},
                                               {"BENCHRUN_DEVICE_INDEX", "device_index"}};
    for (gsize i = 0; i < G_N_ELEMENTS(variables); i++) {
        const json_t *member = json_object_get(device ? device->json : NULL, variables[i][1]);
        char number[BR_NUMBER_SIZE];
        const char *text = json_is_number(member) ? br_number_exact(json_number_value(member), number)
                                                  : json_string_value(member);
        environment = text ? g_environ_setenv(environment, variables[i][0], text, TRUE)
                           : g_environ_unsetenv(environment, variables[i][0]);
    }
    const char *name;
    json_t *value, *needed = device ? device->environment : NULL;
    json_object_foreach (needed, name, value)
        if (json_is_string(value) && !strchr(name, '='))
            environment = g_environ_setenv(environment, name, json_string_value(value), TRUE);
    return environment;
}

gboolean br_device_same(const BrDevice *device, const BrDevice *other)
{
    if (device->uuid && other->uuid)
        return br_device_uuid_is(device->uuid, other->uuid);
    return (!device->pci || !other->pci || br_device_text_is(device->pci, other->pci)) &&
           (!device->name || !other->name || br_device_text_is(device->name, other->name));
}
