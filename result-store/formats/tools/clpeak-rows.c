#include "result-store/formats/tools/clpeak-rows.h"

#include <string.h>

#include "result-store/formats/tools/clpeak-tests.h"
#include "result-store/model/unit.h"

#define EXPORT_VERSION "2"
#define MAX_NAME_BYTES 200

/* Backends add these to a title without changing what the test measures. */
#define NEUTRAL_SUFFIX                                                                                       \
    " (?:[0-9]{1,3}x[0-9]{1,3}x[0-9]{1,3}|int32|fp16xfp16\\+fp16|\\((?:32-bit "                              \
    "IMAD|__dp4a|DP4a|TFLOPS|TOPS)\\))"

const BrTool br_tool_clpeak = {"clpeak", "clpeak"};

char *br_clpeak_title_pattern(void)
{
    GString *pattern = g_string_new("(?:");
    for (const BrClpeakTest *test = br_clpeak_tests; test->tag; test++)
        g_string_append_printf(pattern, "%s\\Q%s\\E", test == br_clpeak_tests ? "" : "|", test->title);
    g_string_append(pattern, ")(?:" NEUTRAL_SUFFIX "| \\([^()]{1,40}\\)){0,2}?");
    return g_string_free(pattern, FALSE);
}

static const BrClpeakTest *find_tag(const char *tag)
{
    for (const BrClpeakTest *test = br_clpeak_tests; test->tag; test++)
        if (g_str_equal(tag, test->tag))
            return test;
    return NULL;
}

/* `*variant` is what follows the test's own title, such as " (AVX2+FMA)". */
static const BrClpeakTest *find_title(const char *title, const char **variant)
{
    for (const BrClpeakTest *test = br_clpeak_tests; test->tag; test++) {
        const char *rest = g_str_has_prefix(title, test->title) ? title + strlen(test->title) : NULL;
        if (rest && (!*rest || g_str_has_prefix(rest, " ("))) {
            *variant = rest;
            return find_tag(test->tag);
        }
    }
    return NULL;
}

static char *plain_title(const char *title)
{
    static GRegex *suffixes;
    if (g_once_init_enter(&suffixes))
        g_once_init_leave(&suffixes, g_regex_new("(?:" NEUTRAL_SUFFIX ")+$", G_REGEX_RAW, 0, NULL));
    return g_regex_replace_literal(suffixes, title, -1, 0, "", 0, NULL);
}

/* 1.x counts GIOPS where 2.x counts GOPS. */
char *br_clpeak_plain_unit(const char *unit)
{
    static const char *const spellings[][2] = {{"gops", "GIOPS"}, {"gb/s", "GBPS"}, {"gtexels", "GTexels/s"}};
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (g_ascii_strcasecmp(unit, spellings[i][0]) == 0)
            return g_strdup(spellings[i][1]);
    if (br_unit_parse(unit).dimension == BR_DIMENSION_SECONDS)
        return g_ascii_strdown(unit, -1);
    return strchr(unit, '/') ? g_strdup(unit) : g_ascii_strup(unit, -1);
}

/* `printed` is empty for a row with no figure. */
static const char *steady_unit(const BrClpeakTest *test, const char *row, const char *printed)
{
    const char *usual = test ? br_clpeak_unit(test) : "";
    const gboolean tera = g_str_equal(usual, "TFLOPS");
    if (!*printed)
        return tera && g_str_has_prefix(row, "int") ? "TOPS" : usual;
    switch (br_unit_parse(printed).dimension) {
    case BR_DIMENSION_OPERATIONS_PER_SECOND:
        return strcasestr(printed, "FLOP") ? (tera ? "TFLOPS" : "GFLOPS") : (tera ? "TOPS" : "GIOPS");
    case BR_DIMENSION_BYTES_PER_SECOND:
        return "GBPS";
    case BR_DIMENSION_SECONDS:
        return g_str_equal(usual, "ns") ? "ns" : "us";
    default:
        return strstr(printed, "Texel/s") ? "GTexels/s" : printed;
    }
}

char *br_clpeak_plain_label(const char *label)
{
    if (!g_str_has_prefix(label, "enqueue") && !g_str_has_prefix(label, "memcpy"))
        return g_strdup(label);
    g_autofree char *lower = g_strchomp(g_ascii_strdown(label, (gssize)strcspn(label, "(")));
    GString *name = g_string_new(g_strdelimit(lower, " ", '_'));
    g_string_replace(name, "non-blocking", "nonblocking", 1);
    return g_string_free(name, FALSE);
}

static gboolean is_too_long(const char *name)
{
    return name && strnlen(name, MAX_NAME_BYTES + 1) > MAX_NAME_BYTES;
}

/* clpeak 2 prints 0 where a mapping was too fast to have copied anything. */
static BrValue *unless_nothing_moved(const char *row, BrValue *value)
{
    const gboolean maps = g_str_equal(row, "enqueuemapbuffer") || g_str_equal(row, "enqueueunmap");
    if (!maps || !br_value_is_number(value) || value->value > 0)
        return value;
    br_value_free(value);
    return br_value_new_missing(BR_STATUS_UNSUPPORTED, "no data was moved (clpeak printed 0)");
}

void br_clpeak_put(BrRuns *runs, const BrClpeakName *name, BrValue *value)
{
    const gboolean titled = name->title && *name->title;
    if ((!titled && !name->tag) || !name->unit || is_too_long(name->tag) || is_too_long(name->title) ||
        is_too_long(name->unit)) {
        br_runs_fail(runs, "a test's name or unit is missing, or longer than %d bytes", MAX_NAME_BYTES);
        br_value_free(value);
        return;
    }
    const char *variant = "";
    g_autofree char *title = titled ? plain_title(name->title) : g_strdup(name->tag);
    const BrClpeakTest *test = titled ? find_title(title, &variant) : find_tag(name->tag);
    const char *row = name->row ? name->row : test && test->scalar ? test->scalar : "all";
    g_autofree char *description = g_strdup_printf("%s%s: %s", test ? test->title : title, variant, row);
    g_autofree char *key = g_strdup_printf("%s%s/%s", test ? test->tag : title, variant, row);
    g_autofree char *unit =
        name->rescale ? g_strdup(steady_unit(test, row, name->unit)) : br_clpeak_plain_unit(name->unit);
    if (name->rescale && br_value_is_number(value))
        br_runs_convert(runs, value, name->unit, unit);
    const BrToolRow printed = {
        .key = key,
        .description = description,
        .unit = unit,
        .proportion = name->proportion                       ? name->proportion
                      : g_ascii_strcasecmp(unit, "ppm") == 0 ? BR_PROPORTION_LIB
                                                             : br_unit_proportion(unit),
        .same_run = name->same_run,
        .quantity = test ? br_clpeak_quantity(test, row) : NULL,
    };
    br_runs_put(runs, &printed, unless_nothing_moved(row, value));
}

BrValue *br_clpeak_value(BrRuns *runs, const char *status, const char *reason, const char *figure)
{
    if (!status || !*status || g_str_equal(status, "ok"))
        return br_runs_figure(runs, figure ? figure : "");
    const gboolean not_run = g_str_equal(status, "unsupported") || g_str_equal(status, "skipped");
    return br_value_new_missing(not_run ? BR_STATUS_UNSUPPORTED : BR_STATUS_FAILED,
                                reason && *reason ? reason : status);
}

void br_clpeak_open(BrRuns *runs, const BrClpeakDevice *device)
{
    br_runs_open(runs);
    BrIdentity *about = runs->about;
    g_autofree char *api = g_ascii_strdown(device->backend ? device->backend : "opencl", -1);
    br_runs_set_device(about, "name", device->device);
    br_runs_set_device(about, "api", api);
    br_runs_set_device(about, "driver", device->driver);
    br_runs_set_text(about->software, "Platform", device->platform);
    br_runs_set_text(about->software, "clpeak", device->version);
    br_runs_set_text(about->software, "OS", device->os);
    /* One file often holds one device under several backends. */
    const char *name = about->device->name;
    if (name && device->backend) {
        g_free(about->id);
        about->id = g_strdup_printf("%s (%s)", name, device->backend);
    }
}

void br_clpeak_set_platform(char **backend, char **platform, const char *name)
{
    g_free(*platform);
    *platform = g_strdup(name);
    if (g_strcmp0(*backend, "OpenCL") != 0)
        g_clear_pointer(backend, g_free);
}

/* 1.x prints the operating system after the driver, in the last parentheses. */
static void set_driver(BrIdentity *about, const char *text)
{
    static const char *const systems[] = {" (Linux", " (Win", " (Macintosh", " (Android", " (FreeBSD"};
    const char *os = g_str_has_suffix(text, ")") ? g_strrstr(text, " (") : NULL;
    gboolean known = FALSE;
    for (gsize i = 0; os && i < G_N_ELEMENTS(systems); i++)
        known |= g_str_has_prefix(os, systems[i]);
    g_autofree char *driver = known ? g_strndup(text, (gsize)(os - text)) : g_strdup(text);
    g_autofree char *name = known ? g_strndup(os + strlen(" ("), strlen(os) - strlen(" ()")) : NULL;
    br_runs_set_device(about, "driver", driver);
    br_runs_set_text(about->software, "OS", name);
}

void br_clpeak_set_property(BrRuns *runs, const char *name, const char *text)
{
    static const char *const unit_counts[] = {"Compute units", "SMs", "GPU cores", NULL};
    static const char *const software[] = {"Toolkit", "API version", "Runtime", NULL};
    BrIdentity *about = runs->about;
    if (!name || !text)
        return;
    if (g_str_equal(name, "Driver version") || g_str_equal(name, "Driver"))
        set_driver(about, text);
    else if (g_strv_contains(unit_counts, name))
        br_runs_set_number(about->device->json, "compute_units", text);
    else if (g_str_has_prefix(name, "Clock") && g_str_has_prefix(text + strspn(text, "0123456789"), " MHz"))
        br_runs_set_number(about->device->json, "clock_mhz", text);
    else if (json_object_size(about->hardware) < BR_CLPEAK_MAX_PROPERTIES && !is_too_long(name))
        br_runs_set_text(g_strv_contains(software, name) ? about->software : about->hardware, name, text);
    else
        br_runs_warn(runs, "the device's property \"%.40s\" is one too many or too long, and is left out",
                     name);
}

char *br_clpeak_device_key(BrClpeakField field, gconstpointer entry)
{
    static const char *const parts[] = {"backend", "platform", "device", "driver"};
    GString *key = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        const char *part = field(entry, parts[i]);
        g_string_append_printf(key, "%s\n", part ? part : "");
    }
    return g_string_free(key, FALSE);
}

gboolean br_clpeak_open_entry(BrRuns *runs, BrClpeakField field, gconstpointer entry, char **last)
{
    g_autofree char *key = br_clpeak_device_key(field, entry);
    if (g_strcmp0(key, *last) == 0)
        return FALSE;
    g_free(*last);
    *last = g_steal_pointer(&key);
    br_clpeak_open(runs, &(BrClpeakDevice){.backend = field(entry, "backend"),
                                           .platform = field(entry, "platform"),
                                           .device = field(entry, "device"),
                                           .driver = field(entry, "driver")});
    return TRUE;
}

void br_clpeak_put_entry(BrRuns *runs, BrClpeakField field, gconstpointer entry, const char *figure)
{
    const BrClpeakName name = {field(entry, "test"), field(entry, "display"), field(entry, "unit"),
                               .row = field(entry, "metric")};
    br_clpeak_put(runs, &name, br_clpeak_value(runs, field(entry, "status"), field(entry, "reason"), figure));
}

gboolean br_clpeak_check_version(BrRuns *runs, const char *version)
{
    if (g_strcmp0(version, EXPORT_VERSION) != 0 && g_strcmp0(version, EXPORT_VERSION ".0") != 0)
        br_runs_fail(runs,
                     "its format_version is %.20s; benchrun reads version " EXPORT_VERSION " in this form",
                     version && *version ? version : "missing");
    return !runs->error;
}
