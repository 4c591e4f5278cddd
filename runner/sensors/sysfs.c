/* Where Linux keeps the sensors of AMD and Intel cards, of processors and of the whole machine. The names and
 * units are those of the kernel's ABI for hwmon, powercap, amdgpu, i915 and xe. */
#include <math.h>
#include <string.h>

#include "runner/sensors/sysfs-probe.h"
#include "runner/system/host.h"

#define MILLI 1e-3
#define MICRO 1e-6
#define AVERAGED_POWER_LAG_S 1.0 /* the firmware's window is not published, so a long one is assumed */
#define INTEL_INTEGRATED_GPU "0000:00:02.0"
#define MAX_CORES_READ 16 /* asking a core for its clock may interrupt it */
#define INTEL_THROTTLE "{drm/card*/gt/gt0/throttle_,tile0/gt0/freq0/throttle/}reason_"

static const BrFileMeaning microjoules = {BR_FILE_ENERGY, 0, MICRO};
static const BrFileMeaning microwatts = {BR_FILE_MEAN, BR_CHANNEL_POWER_W, MICRO};
static const BrFileMeaning millidegrees = {BR_FILE_HIGHEST, BR_CHANNEL_TEMPERATURE_C, MILLI};

/* The paths below /sys that match a pattern. */
static GStrv find(const char *folder, const char *pattern)
{
    g_autofree char *whole = br_sysfs_path("%s/%s", folder, pattern);
    return br_host_glob(whole);
}

static gboolean is_named(const char *folder, const char *pattern)
{
    g_autofree char *path = g_build_filename(folder, "name", NULL);
    g_autofree char *name = br_host_read(path);
    return name && g_regex_match_simple(pattern, name, 0, 0);
}

/* Adds the file only if the probe will read it. */
static gboolean add_file(BrProbe *probe, const char *folder, const char *name, BrFileMeaning meaning)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return br_sysfs_probe_will_read(probe, path) && br_sysfs_probe_add(probe, path, meaning, NAN);
}

/* Adds at most `most` of the files that match, spread evenly. */
static void add_matches(BrProbe *probe, const char *folder, const char *pattern, BrFileMeaning meaning,
                        guint most)
{
    g_auto(GStrv) paths = find(folder, pattern);
    const guint count = g_strv_length(paths), taken = MIN(count, most);
    for (guint i = 0; i < taken; i++)
        br_sysfs_probe_add(probe, paths[i * count / taken], meaning, NAN);
}

/* AMD's processors are under this name too. The zones of intel-rapl-mmio repeat these. */
static gboolean add_rapl(BrProbe *probe, const char *zone_pattern)
{
    g_auto(GStrv) zones = find("class/powercap", "intel-rapl:*");
    gboolean readable = FALSE;
    for (char **zone = zones; *zone; zone++) {
        g_autofree char *path = g_build_filename(*zone, "energy_uj", NULL);
        if (is_named(*zone, zone_pattern))
            readable |=
                br_sysfs_probe_add(probe, path, microjoules, br_sysfs_number(*zone, "max_energy_range_uj"));
    }
    return readable;
}

/* Adds one of two files that tell the same: the second if only that can be read now, or only that is there.
 * Returns its name, or NULL. */
static const char *add_either(BrProbe *probe, const char *folder, const char *first, const char *second,
                              BrFileMeaning meaning)
{
    const gboolean only_second =
        isnan(br_sysfs_number(folder, first)) && !isnan(br_sysfs_number(folder, second));
    if (!only_second && add_file(probe, folder, first, meaning))
        return first;
    return add_file(probe, folder, second, meaning) ? second : NULL;
}

/* Returns whether it tells the power. Where xe has no sensor for the card, channel 2 is the chip's. */
static gboolean add_card_hwmon(BrProbe *probe, const char *hwmon)
{
    const char *energy = add_either(probe, hwmon, "energy1_input", "energy2_input", microjoules);
    const char *power = add_either(probe, hwmon, "power1_input", "power1_average", microwatts);
    probe->power_lag_s = g_strcmp0(power, "power1_average") == 0 ? AVERAGED_POWER_LAG_S : 0;
    add_either(probe, hwmon, "temp1_input", "temp2_input", millidegrees);
    add_file(probe, hwmon, "freq1_input", (BrFileMeaning){BR_FILE_MEAN, BR_CHANNEL_CORE_MHZ, MICRO});
    add_file(probe, hwmon, "freq2_input", (BrFileMeaning){BR_FILE_MEAN, BR_CHANNEL_MEMORY_MHZ, MICRO});
    return energy || power;
}

BrProbe *br_probe_open_card(const char *pci)
{
    static const struct {
        const char *pattern;
        BrFileMeaning meaning;
    } files[] = {
        {"mem_info_vram_used", {BR_FILE_MEAN, BR_CHANNEL_MEMORY_USED_BYTES, 1}},
        {"gpu_busy_percent", {BR_FILE_BUSY_PERCENT, 0, 1}},
        {"{drm/card*/gt_act_freq_mhz,tile0/gt0/freq0/act_freq}", {BR_FILE_MEAN, BR_CHANNEL_CORE_MHZ, 1}},
        {INTEL_THROTTLE "{pl1,pl2,pl4}", {BR_FILE_THROTTLE_FLAG, BR_THROTTLE_POWER_CAP, 1}},
        {INTEL_THROTTLE "{thermal,prochot,ratl,vr_thermalert}",
         {BR_FILE_THROTTLE_FLAG, BR_THROTTLE_THERMAL, 1}},
        {INTEL_THROTTLE "vr_tdc", {BR_FILE_THROTTLE_FLAG, BR_THROTTLE_CURRENT, 1}},
    };
    BrProbe *probe = br_sysfs_probe_new("hwmon");
    g_autofree char *card = g_strconcat("bus/pci/devices/", pci, NULL);
    g_auto(GStrv) hwmons = find(card, "hwmon/hwmon*");
    /* From Linux 6.13 on, amdgpu refuses to be read while it is suspended, and only the trial wakes it. */
    if (*hwmons)
        br_sysfs_probe_expect(probe);
    char **hwmon = hwmons;
    while (*hwmon && is_named(*hwmon, "_gt[0-9]+$")) /* one tile of the card */
        hwmon++;
    const gboolean powered = *hwmon && add_card_hwmon(probe, *hwmon);
    if (!powered && g_str_equal(pci, INTEL_INTEGRATED_GPU) && add_rapl(probe, "^uncore$"))
        probe->source = "rapl";
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        add_matches(probe, card, files[i].pattern, files[i].meaning, G_MAXUINT);
    return br_sysfs_probe_finish(probe);
}

static gboolean add_named_hwmons(BrProbe *probe, const char *name_pattern, const char *file,
                                 BrFileMeaning meaning)
{
    g_auto(GStrv) hwmons = find("class/hwmon", "hwmon*");
    gboolean found = FALSE;
    for (char **hwmon = hwmons; *hwmon; hwmon++)
        found |= is_named(*hwmon, name_pattern) && add_file(probe, *hwmon, file, meaning);
    return found;
}

BrProbe *br_probe_open_processors(void)
{
    BrProbe *probe = br_sysfs_probe_new("hwmon");
    if (add_rapl(probe, "^package-"))
        probe->source = "rapl";
    add_named_hwmons(probe, "^(coretemp|k10temp|zenpower|cpu_thermal)$", "temp1_input", millidegrees);
    add_matches(probe, "devices/system/cpu", "cpufreq/policy*/scaling_cur_freq",
                (BrFileMeaning){BR_FILE_MEAN, BR_CHANNEL_CORE_MHZ, MILLI}, MAX_CORES_READ);
    add_matches(probe, "devices/system/cpu", "cpu[0-9]*/thermal_throttle/package_throttle_count",
                (BrFileMeaning){BR_FILE_THROTTLE_COUNT, BR_THROTTLE_THERMAL, 1}, MAX_CORES_READ);
    return br_sysfs_probe_finish(probe);
}

/* NAN unless one is discharging. */
static double battery_watts(void)
{
    double total = NAN;
    g_auto(GStrv) supplies = find("class/power_supply", "*");
    for (char **supply = supplies; *supply; supply++) {
        g_autofree char *path = g_build_filename(*supply, "status", NULL);
        g_autofree char *status = br_host_read(path);
        double watts = br_sysfs_number(*supply, "power_now") * MICRO;
        if (isnan(watts))
            watts = br_sysfs_number(*supply, "voltage_now") * MICRO *
                    br_sysfs_number(*supply, "current_now") * MICRO;
        if (g_strcmp0(status, "Discharging") == 0 && isfinite(watts))
            total = (isnan(total) ? 0 : total) + fabs(watts);
    }
    return total;
}

static void battery_read(G_GNUC_UNUSED BrProbe *probe, BrSample *sample)
{
    sample->values[BR_CHANNEL_POWER_W] = battery_watts();
}

static void battery_free(BrProbe *probe)
{
    g_free(probe);
}

/* Each of Grace's modules has a meter, and others for its parts. Returns whether there is any meter. */
static gboolean add_power_meters(BrProbe *probe)
{
    static const BrFileMeaning part_microwatts = {BR_FILE_SUM, BR_CHANNEL_POWER_W, MICRO};
    static const char *const outermost_first[] = {"Module Power", "Grace Power"};
    g_auto(GStrv) meters = find("class/hwmon", "hwmon*/device/power1_oem_info");
    gboolean found = FALSE;
    for (gsize i = 0; !found && i < G_N_ELEMENTS(outermost_first); i++) {
        for (char **meter = meters; *meter; meter++) {
            g_autofree char *label = br_host_read(*meter), *folder = g_path_get_dirname(*meter);
            if (label && g_str_has_prefix(label, outermost_first[i]))
                found |= add_file(probe, folder, "power1_average", part_microwatts);
        }
    }
    return found || add_named_hwmons(probe, "^power_meter$", "device/power1_average", microwatts);
}

BrProbe *br_probe_open_machine(void)
{
    if (!isnan(battery_watts())) {
        BrProbe *battery = g_new(BrProbe, 1);
        *battery = (BrProbe){.source = "battery", .read = battery_read, .free = battery_free};
        return battery;
    }
    BrProbe *probe = br_sysfs_probe_new("hwmon");
    if (!add_power_meters(probe) && add_rapl(probe, "^psys$"))
        probe->source = "rapl";
    return br_sysfs_probe_finish(probe);
}
