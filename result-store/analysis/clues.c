#include "result-store/analysis/clues.h"

#include <math.h>

#include "result-store/analysis/sensor-log.h"
#include "result-store/analysis/statistics.h"
#include "result-store/analysis/traits.h"
#include "result-store/model/number.h"

static const struct {
    const char *title;
    const char *unit;
    double notable; /* the relative difference that is worth a mention */
} sensors[BR_SENSOR_LOG_COUNT] = {
    [BR_SENSOR_LOG_CORE_MHZ] = {"core clock", "MHz", 0.02},
    [BR_SENSOR_LOG_MEMORY_MHZ] = {"memory clock", "MHz", 0.02},
    [BR_SENSOR_LOG_POWER_W] = {"power", "W", 0.15},
    [BR_SENSOR_LOG_TEMPERATURE_C] = {"temperature", "C", 0.15},
};

typedef struct {
    const BrIdentity *described; /* its stand-in among the descriptions */
    GHashTable *sensor_logs;
} Peer;

struct BrClues {
    BrResult *descriptions;
    GPtrArray *traits;
    GPtrArray *usual;          /* for each trait, the BrVariant that most peers have, or NULL */
    GHashTable *peers;         /* BrIdentity * to Peer */
    GHashTable *usual_sensors; /* a test's name to its peers' medians (double[BR_SENSOR_LOG_COUNT]) */
};

static void peer_free(gpointer peer)
{
    g_hash_table_unref(((Peer *)peer)->sensor_logs);
    g_free(peer);
}

static gboolean bears_on_speed(const char *member)
{
    return g_str_has_prefix(member, "pcie") || g_str_has_suffix(member, "_mhz") ||
           g_str_has_prefix(member, "power") || g_str_equal(member, "compute_units") ||
           g_str_equal(member, "ecc");
}

/* "pcie" and "max_speed_gts" give the line "PCIe max speed (GT/s)". `part` may be NULL. */
static void add_line(json_t *hardware, const char *member, const char *part, const json_t *fact)
{
    static const char *const wordings[][2] = {
        {"pcie", "PCIe"}, {"_gts", " (GT/s)"}, {"_mhz", " (MHz)"}, {"_", " "}};
    g_autoptr(GString) name = g_string_new(member);
    if (part)
        g_string_append_printf(name, "_%s", part);
    for (gsize i = 0; i < G_N_ELEMENTS(wordings); i++)
        g_string_replace(name, wordings[i][0], wordings[i][1], 0);
    char number[BR_NUMBER_SIZE];
    const char *text =
        json_is_number(fact) ? br_number_exact(json_number_value(fact), number) : json_string_value(fact);
    br_json_set_text(hardware, name->str, json_is_boolean(fact) ? (json_is_true(fact) ? "on" : "off") : text);
}

/* A copy of the description, with the device's link, clocks and size as further lines of its hardware. */
static BrIdentity *describe(const BrIdentity *identity)
{
    BrIdentity *described = br_identity_new(identity->id);
    br_device_update(described->device, identity->device->json);
    const char *member, *part;
    json_t *fact, *inner;
    json_object_foreach (identity->device->json, member, fact) {
        if (!bears_on_speed(member))
            continue;
        add_line(described->hardware, member, NULL, fact);
        json_object_foreach (fact, part, inner)
            add_line(described->hardware, member, part, inner);
    }
    json_object_update(described->hardware, identity->hardware);
    json_object_update(described->software, identity->software);
    described->variables = json_incref(identity->variables);
    return described;
}

static BrVariant *majority_of(const BrTrait *trait, guint count)
{
    for (guint i = 0; i < trait->variants->len; i++) {
        BrVariant *variant = trait->variants->pdata[i];
        if (variant->text && 2 * variant->identities->len > count)
            return variant;
    }
    return NULL;
}

BrClues *br_clues_new(const GPtrArray *peers)
{
    BrClues *clues = g_new(BrClues, 1);
    clues->descriptions = br_result_new(NULL);
    clues->peers = g_hash_table_new_full(NULL, NULL, NULL, peer_free);
    clues->usual_sensors = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < peers->len; i++) {
        Peer *peer = g_new(Peer, 1);
        peer->described = br_result_add_identity(clues->descriptions, describe(peers->pdata[i]));
        peer->sensor_logs = br_sensor_logs(peers->pdata[i]);
        g_hash_table_insert(clues->peers, peers->pdata[i], peer);
    }
    clues->traits = br_traits(clues->descriptions);
    clues->usual = g_ptr_array_new();
    for (guint i = 0; i < clues->traits->len; i++)
        g_ptr_array_add(clues->usual, majority_of(clues->traits->pdata[i], peers->len));
    return clues;
}

void br_clues_free(BrClues *clues)
{
    if (!clues)
        return;
    g_hash_table_unref(clues->usual_sensors);
    g_hash_table_unref(clues->peers);
    g_ptr_array_unref(clues->usual);
    g_ptr_array_unref(clues->traits);
    br_result_free(clues->descriptions);
    g_free(clues);
}

static double median_reading(GHashTable *peers, const char *test, BrLoggedSensor sensor)
{
    g_autofree double *means = g_new(double, g_hash_table_size(peers));
    gsize count = 0;
    GHashTableIter iterator;
    gpointer peer;
    g_hash_table_iter_init(&iterator, peers);
    while (g_hash_table_iter_next(&iterator, NULL, &peer)) {
        const BrSensorLog *log = g_hash_table_lookup(((Peer *)peer)->sensor_logs, test);
        if (log && log->readings[sensor] > 0)
            means[count++] = log->mean[sensor];
    }
    return br_median(means, count);
}

static const double *usual_readings(const BrClues *clues, const char *test)
{
    double *medians = g_hash_table_lookup(clues->usual_sensors, test);
    if (medians)
        return medians;
    medians = g_new(double, BR_SENSOR_LOG_COUNT);
    for (BrLoggedSensor sensor = 0; sensor < BR_SENSOR_LOG_COUNT; sensor++)
        medians[sensor] = median_reading(clues->peers, test, sensor);
    g_hash_table_insert(clues->usual_sensors, (gpointer)test, medians);
    return medians;
}

/* `log` and `usual` may be NULL. */
static void add_sensors(BrFinding *finding, const BrSensorLog *log, const double *usual, const char *whose)
{
    const char *test = finding->row->test;
    for (BrLoggedSensor sensor = 0; log && usual && sensor < BR_SENSOR_LOG_COUNT; sensor++) {
        if (!(fabs(log->mean[sensor] - usual[sensor]) > sensors[sensor].notable * fabs(usual[sensor])))
            continue;
        char own[BR_NUMBER_SIZE], other[BR_NUMBER_SIZE];
        br_finding_add_clue(finding, "%s in %s: %s %s, against %s %s", sensors[sensor].title, test,
                            br_number_rounded(log->mean[sensor], 2, own), sensors[sensor].unit,
                            br_number_rounded(usual[sensor], 2, other), whose);
    }
    const BrValue *value = br_row_value(finding->row, finding->identity);
    g_autofree char *throttling = br_sensor_log_throttling(log);
    if (throttling || (value && br_value_has_flag(value, BR_FLAG_THROTTLED)))
        br_finding_add_clue(finding, "%s: %s", test, throttling ? throttling : "throttled");
    if (value && br_value_has_flag(value, BR_FLAG_SHARED_DEVICE))
        br_finding_add_clue(finding, "%s: another process used the device", test);
}

static const Peer *peer_of(const BrClues *clues, const BrIdentity *identity)
{
    return g_hash_table_lookup(clues->peers, identity);
}

void br_clues_add_unusual(const BrClues *clues, BrFinding *finding)
{
    const Peer *peer = peer_of(clues, finding->identity);
    for (guint i = 0; i < clues->traits->len; i++) {
        const BrTrait *trait = clues->traits->pdata[i];
        const BrVariant *usual = clues->usual->pdata[i];
        const char *own = usual ? g_hash_table_lookup(trait->texts, peer->described) : NULL;
        if (own && !g_str_equal(own, usual->text))
            br_finding_add_clue(finding, "%s is %s, where %u peers have %s", trait->name, own,
                                usual->identities->len, usual->text);
    }
    const BrSensorLog *log = g_hash_table_lookup(peer->sensor_logs, finding->row->test);
    add_sensors(finding, log, log ? usual_readings(clues, finding->row->test) : NULL, "for its peers");
}

void br_clues_add_changes(const BrIdentity *before, const BrIdentity *after, BrFinding *finding)
{
    g_autoptr(GPtrArray) pair = g_ptr_array_new();
    g_ptr_array_add(pair, (gpointer)before);
    g_ptr_array_add(pair, (gpointer)after);
    g_autoptr(BrClues) clues = br_clues_new(pair);
    for (guint i = 0; i < clues->traits->len; i++) {
        const BrTrait *trait = clues->traits->pdata[i];
        const char *old_text = g_hash_table_lookup(trait->texts, peer_of(clues, before)->described);
        const char *new_text = g_hash_table_lookup(trait->texts, peer_of(clues, after)->described);
        if (br_trait_differs(trait))
            br_finding_add_clue(finding, "%s changed from %s to %s", trait->name,
                                old_text ? old_text : "none", new_text ? new_text : "none");
    }
    const char *test = finding->row->test;
    const BrSensorLog *earlier = g_hash_table_lookup(peer_of(clues, before)->sensor_logs, test);
    add_sensors(finding, g_hash_table_lookup(peer_of(clues, after)->sensor_logs, test),
                earlier ? earlier->mean : NULL, "before");
}
