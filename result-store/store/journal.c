#include "result-store/store/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "result-store/model/error.h"
#include "result-store/store/files.h"
#include "result-store/store/sensor-series.h"

#define FILE_PREFIX "journal-"
#define FILE_SUFFIX ".jsonl"

/* What a summary has no use for: the sensors' curves, and a reading's details when they are only text and
 * numbers. They are most of a journal, and jansson has no way to pass over a member. */
#define SCALARS "\"[^\"\\\\]*+\"|[-+.,:0-9e]++"
#define BEYOND_SUMMARIES                                                                                     \
    "\"" BR_SENSOR_SERIES_PACKED "\":\"" BR_SENSOR_SERIES_TIME                                               \
    ":\\K[0-9a-z.,:_ ]++|,\"details\":{(?:" SCALARS "|{(?:" SCALARS ")*+})*+}(?=,\"row\":)"

struct BrJournal {
    char *path;
    int fd;
    guint attempt;
    guint lines;
    off_t size_bytes; /* of those lines */
    gboolean spoilt;  /* it ends in part of a line */
};

BrJournal *br_journal_create(const char *identity_path, GError **error)
{
    g_autoptr(BrJournal) journal = g_new0(BrJournal, 1);
    do {
        g_free(journal->path);
        journal->path =
            g_strdup_printf("%s/" FILE_PREFIX "%u" FILE_SUFFIX, identity_path, ++journal->attempt);
        journal->fd = open(journal->path, O_WRONLY | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (journal->fd < 0 && errno == EEXIST);
    if (journal->fd < 0) {
        br_fail_errno(error, "cannot make %s", journal->path);
        return NULL;
    }
    return br_folder_sync(identity_path, error) ? g_steal_pointer(&journal) : NULL;
}

void br_journal_free(BrJournal *journal)
{
    if (!journal)
        return;
    if (journal->fd >= 0)
        close(journal->fd);
    g_free(journal->path);
    g_free(journal);
}

guint br_journal_attempt(const BrJournal *journal)
{
    return journal->attempt;
}

/* Takes `members`. */
static gboolean append(BrJournal *journal, const char *event, json_t *members, GError **error)
{
    g_autoptr(json_t) record = json_pack("{s:I, s:s, s:I}", "line", (json_int_t)journal->lines + 1, "event",
                                         event, "time_us", (json_int_t)g_get_real_time());
    json_object_update_new(record, members);
    g_autoptr(GString) line = g_string_new(NULL);
    br_json_append(line, record, FALSE);
    if (journal->spoilt)
        return br_fail(error, BR_ERROR_SYSTEM, "cannot write %s after an earlier failure", journal->path);
    if (!br_file_write_all(journal->fd, journal->path, line->str, line->len, error) ||
        (fdatasync(journal->fd) != 0 && !br_fail_errno(error, "cannot sync %s", journal->path))) {
        /* Or the next line, which is often the one that stops the attempt, would be glued to a part of this
         * one. */
        journal->spoilt = ftruncate(journal->fd, journal->size_bytes) != 0;
        return FALSE;
    }
    journal->lines++;
    journal->size_bytes += (off_t)line->len;
    return TRUE;
}

gboolean br_journal_start_trial(BrJournal *journal, guint job, guint number, GError **error)
{
    return append(journal, "start",
                  json_pack("{s:I, s:I}", "job", (json_int_t)job, "trial", (json_int_t)number), error);
}

gboolean br_journal_end_trial(BrJournal *journal, const BrTrial *trial, GError **error)
{
    return append(journal, "end", br_trial_to_json(trial), error);
}

gboolean br_journal_stop(BrJournal *journal, gboolean finished, GError **error)
{
    return append(journal, "stop", json_pack("{s:b}", "finished", finished), error);
}

typedef struct {
    BrProgress *progress;
    GPtrArray *warnings;
    GHashTable *ended; /* of trial_key() */
    gint64 open_trial; /* the key of the trial that the file has started and not ended, or -1 */
    json_int_t next_line;
    guint jobs;                                         /* up to the last one that has had a trial */
    GRegex *unwanted;                                   /* or NULL */
    double time_us;                                     /* of the file's latest line, or NAN */
    void (*visit)(const BrTrial *trial, gpointer data); /* or NULL */
    gpointer data;
} JournalReader;

static gint64 trial_key(json_int_t job, json_int_t number)
{
    return (gint64)((guint64)(job & G_MAXINT32) << 32 | (guint32)number);
}

/* Before GLib 2.76, g_int64_hash() ignores the upper half, where the job is. */
static guint hash_trial_key(gconstpointer key)
{
    return (guint)((*(const guint64 *)key >> 32) * 1021 + *(const guint64 *)key);
}

static gboolean read_record(JournalReader *reader, const json_t *record, GError **error)
{
    const char *event = br_json_get_text(record, "event");
    gint64 key = trial_key(json_integer_value(json_object_get(record, "job")),
                           json_integer_value(json_object_get(record, "trial")));
    reader->open_trial = -1;
    if (g_strcmp0(event, "start") == 0) {
        reader->open_trial = key;
    } else if (g_strcmp0(event, "stop") == 0) {
        if (json_is_true(json_object_get(record, "finished"))) {
            reader->progress->finished = TRUE;
            reader->progress->finished_jobs = reader->jobs;
        }
    } else if (g_strcmp0(event, "end") == 0) {
        g_autoptr(BrTrial) trial = br_trial_from_json(record, error);
        if (!trial)
            return FALSE;
        reader->jobs = MAX(reader->jobs, trial->job + 1);
        if (!g_hash_table_add(reader->ended, g_memdup2(&key, sizeof key)))
            return TRUE;
        if (reader->visit)
            reader->visit(trial, reader->data);
        else
            g_ptr_array_add(reader->progress->trials, g_steal_pointer(&trial));
    } else {
        return br_fail(error, BR_ERROR_INPUT, "\"event\" is none of start, end and stop");
    }
    return TRUE;
}

/* Returns FALSE when something was lost. */
static gboolean read_line(JournalReader *reader, const char *path, guint number, const char *text, gsize size)
{
    json_error_t syntax;
    g_autoptr(GError) cause = NULL;
    g_autofree char *brief =
        reader->unwanted ? g_regex_replace_literal(reader->unwanted, text, (gssize)size, 0, "", 0, NULL)
                         : NULL;
    g_autoptr(json_t) record = brief ? json_loads(brief, 0, &syntax) : json_loadb(text, size, 0, &syntax);
    const json_int_t expected = reader->next_line++;
    if (!record || !read_record(reader, record, &cause)) {
        g_ptr_array_add(reader->warnings, g_strdup_printf("%s: line %u is damaged and was skipped: %s", path,
                                                          number, record ? cause->message : syntax.text));
        return FALSE;
    }
    const double time_us = br_json_get_number(record, "time_us");
    if (time_us > reader->time_us)
        reader->progress->seconds += (time_us - reader->time_us) / G_USEC_PER_SEC;
    reader->time_us = time_us;
    const json_int_t written = json_integer_value(json_object_get(record, "line"));
    reader->next_line = CLAMP(written, 0, G_MAXINT32) + 1;
    if (written > expected)
        g_ptr_array_add(reader->warnings, g_strdup_printf("%s: line %u: %lld earlier line(s) are missing",
                                                          path, number, written - expected));
    return written <= expected;
}

static gboolean read_file(JournalReader *reader, const char *path, GError **error)
{
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &text, &size, error))
        return FALSE;
    reader->open_trial = -1;
    reader->next_line = 1;
    reader->time_us = NAN;
    gboolean whole = TRUE;
    guint number = 1;
    for (const char *line = text, *end; line < text + size; line = end + 1, number++) {
        end = memchr(line, '\n', (gsize)(text + size - line));
        if (!end) {
            g_ptr_array_add(reader->warnings,
                            g_strdup_printf("%s: line %u was cut short and is dropped", path, number));
            break;
        }
        whole &= read_line(reader, path, number, line, (gsize)(end - line));
    }
    if (reader->open_trial >= 0)
        g_array_append_val(reader->progress->abandoned, reader->open_trial);
    /* A lost line may have been a trial, which a resume can then run again. */
    reader->progress->finished &= whole;
    return TRUE;
}

BrProgress *br_progress_scan(const char *identity_path, gboolean briefly,
                             void (*visit)(const BrTrial *trial, gpointer data), gpointer data,
                             GPtrArray *warnings, GError **error)
{
    g_autoptr(GPtrArray) names = br_folder_list(identity_path, error);
    if (!names)
        return NULL;
    g_autoptr(BrProgress) progress = g_new0(BrProgress, 1);
    progress->trials = g_ptr_array_new_with_free_func((GDestroyNotify)br_trial_free);
    progress->abandoned = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autoptr(GHashTable) ended = g_hash_table_new_full(hash_trial_key, g_int64_equal, g_free, NULL);
    JournalReader reader = {
        .progress = progress, .warnings = warnings, .ended = ended, .visit = visit, .data = data};
    static GRegex *unwanted;
    unwanted = unwanted ? unwanted : g_regex_new(BEYOND_SUMMARIES, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    reader.unwanted = briefly ? unwanted : NULL;
    gboolean ok = TRUE;
    for (guint i = 0; ok && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(identity_path, name, NULL);
        if (g_str_has_prefix(name, FILE_PREFIX) && g_str_has_suffix(name, FILE_SUFFIX))
            ok = read_file(&reader, path, error);
    }
    return ok ? g_steal_pointer(&progress) : NULL;
}

BrProgress *br_progress_read(const char *identity_path, GPtrArray *warnings, GError **error)
{
    return br_progress_scan(identity_path, FALSE, NULL, NULL, warnings, error);
}

void br_progress_free(BrProgress *progress)
{
    if (!progress)
        return;
    g_ptr_array_unref(progress->trials);
    g_array_unref(progress->abandoned);
    g_free(progress);
}

guint br_progress_abandoned(const BrProgress *progress, guint job, guint number)
{
    guint count = 0;
    for (guint i = 0; i < progress->abandoned->len; i++)
        count += g_array_index(progress->abandoned, gint64, i) == trial_key(job, number);
    return count;
}
