#include "result-store/formats/native/records-runs.h"

enum {
    MARK_DEVICE,
    MARK_API,
    MARK_TIME,
    MARK_COUNT,
};

static const BrField mark_fields[MARK_COUNT] = {BR_FIELD_DEVICE, BR_FIELD_API, BR_FIELD_TIMESTAMP};

/* The records that share an id. */
typedef struct {
    const char *marks[MARK_COUNT]; /* the latest, which an empty cell repeats; at first, the earliest */
    gboolean timed_apart;          /* they have several times */
    gboolean repeats;              /* and measure something twice, so each time is a run */
} RecordOwner;

/* One trial of one row of one run. Each part is equal only to itself. */
typedef struct {
    gconstpointer run, row, trial;
} TrialSlot;

struct BrRecordRuns {
    BrResult *result;
    const guint *columns;
    GHashTable *owners;     /* by id */
    GHashTable *identities; /* by id, marks and repeat */
    GHashTable *slots;      /* TrialSlot to how many records filled it */
    GStringChunk *texts;
    gboolean warned_of_times, warned_of_repeats;
};

static guint slot_hash(gconstpointer data)
{
    const TrialSlot *slot = data;
    return (g_direct_hash(slot->run) * 8191 + g_direct_hash(slot->row)) * 131071 + g_direct_hash(slot->trial);
}

static gboolean slot_equal(gconstpointer a, gconstpointer b)
{
    const TrialSlot *one = a, *other = b;
    return one->run == other->run && one->row == other->row && one->trial == other->trial;
}

static const char *cell_of(const BrRecordRuns *runs, const BrCsvRow *record, BrField field)
{
    return br_csv_cell(record, runs->columns[field]);
}

/* Returns how many records filled the slot before. */
static guint fill_slot(BrRecordRuns *runs, gconstpointer run, gconstpointer row, const BrCsvRow *record)
{
    const TrialSlot slot = {run, row,
                            g_string_chunk_insert_const(runs->texts, cell_of(runs, record, BR_FIELD_TRIAL))};
    const guint before = GPOINTER_TO_UINT(g_hash_table_lookup(runs->slots, &slot));
    g_hash_table_insert(runs->slots, g_memdup2(&slot, sizeof slot), GUINT_TO_POINTER(before + 1));
    return before;
}

static RecordOwner *owner_of(BrRecordRuns *runs, const BrCsvRow *record)
{
    const char *id = cell_of(runs, record, BR_FIELD_IDENTITY);
    RecordOwner *owner = g_hash_table_lookup(runs->owners, id);
    if (!owner) {
        owner = g_new0(RecordOwner, 1);
        g_hash_table_insert(runs->owners, (gpointer)id, owner);
    }
    return owner;
}

/* What a record measures, before its row is read. Runs of two versions of a test measure the same. */
static const char *subject_of(BrRecordRuns *runs, const BrCsvRow *record)
{
    g_autofree char *name =
        g_strjoin("\n", cell_of(runs, record, BR_FIELD_TEST), cell_of(runs, record, BR_FIELD_DESCRIPTION),
                  cell_of(runs, record, BR_FIELD_UNIT), cell_of(runs, record, BR_FIELD_KEY),
                  cell_of(runs, record, BR_FIELD_OPTIONS), cell_of(runs, record, BR_FIELD_OCCURRENCE), NULL);
    return g_string_chunk_insert_const(runs->texts, name);
}

BrRecordRuns *br_record_runs_new(BrResult *result, const BrCsvRow *first, const BrCsvRow *end,
                                 const guint columns[BR_FIELDS])
{
    BrRecordRuns *runs = g_new(BrRecordRuns, 1);
    *runs = (BrRecordRuns){
        .result = result,
        .columns = columns,
        .owners = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .identities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .slots = g_hash_table_new_full(slot_hash, slot_equal, g_free, NULL),
        .texts = g_string_chunk_new(1 << 12),
    };
    for (const BrCsvRow *record = first; record < end; record++) {
        RecordOwner *owner = owner_of(runs, record);
        for (guint i = 0; i < MARK_COUNT; i++) {
            const char *mark = cell_of(runs, record, mark_fields[i]);
            if (*mark && !owner->marks[i])
                owner->marks[i] = mark;
            owner->timed_apart |= i == MARK_TIME && *mark && !g_str_equal(mark, owner->marks[i]);
        }
    }
    for (const BrCsvRow *record = first; record < end; record++) {
        RecordOwner *owner = owner_of(runs, record);
        if (owner->timed_apart && !owner->repeats)
            owner->repeats = fill_slot(runs, owner, subject_of(runs, record), record) > 0;
    }
    return runs;
}

void br_record_runs_free(BrRecordRuns *runs)
{
    if (!runs)
        return;
    g_hash_table_unref(runs->owners);
    g_hash_table_unref(runs->identities);
    g_hash_table_unref(runs->slots);
    g_string_chunk_free(runs->texts);
    g_free(runs);
}

static BrIdentity *identity_for(BrRecordRuns *runs, const char *id, const RecordOwner *owner, guint repeat)
{
    const char *const *marks = owner->marks;
    g_autofree char *key = g_strdup_printf(
        "%p %u\n%s\n%s\n%s", (const void *)owner, repeat, marks[MARK_DEVICE] ? marks[MARK_DEVICE] : "",
        marks[MARK_API] ? marks[MARK_API] : "", owner->repeats ? marks[MARK_TIME] : "");
    BrIdentity *identity = g_hash_table_lookup(runs->identities, key);
    if (identity)
        return identity;
    identity = br_identity_new(id);
    identity->timestamp = g_strdup(marks[MARK_TIME]);
    br_device_set_text(identity->device, "name", marks[MARK_DEVICE]);
    br_device_set_text(identity->device, "api", marks[MARK_API]);
    g_hash_table_insert(runs->identities, g_steal_pointer(&key), identity);
    return br_result_add_identity(runs->result, identity);
}

const BrIdentity *br_record_runs_find(BrRecordRuns *runs, const BrCsvRow *record, const BrRow *row)
{
    const char *id = cell_of(runs, record, BR_FIELD_IDENTITY), *trial = cell_of(runs, record, BR_FIELD_TRIAL);
    RecordOwner *owner = owner_of(runs, record);
    for (guint i = 0; i < MARK_COUNT; i++)
        if (*cell_of(runs, record, mark_fields[i]))
            owner->marks[i] = cell_of(runs, record, mark_fields[i]);
    const BrIdentity *identity = identity_for(runs, id, owner, 0);
    if (!runs->warned_of_times && g_strcmp0(identity->timestamp, owner->marks[MARK_TIME]) != 0) {
        br_result_warn(runs->result,
                       "line %u: \"%s\" has several times but repeats nothing, so it is read as one run",
                       record->line, id);
        runs->warned_of_times = TRUE;
    }
    const guint repeat = row && *trial ? fill_slot(runs, identity, row, record) : 0;
    if (repeat == 0)
        return identity;
    identity = identity_for(runs, id, owner, repeat);
    if (!runs->warned_of_repeats)
        br_result_warn(
            runs->result,
            "line %u: \"%s\" has trial %s of this metric twice, so it is read as another run, \"%s\"",
            record->line, id, trial, identity->id);
    runs->warned_of_repeats = TRUE;
    return identity;
}
