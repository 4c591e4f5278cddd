#include "runner/net/transfer.h"

#include <curl/curl.h>
#include <string.h>
#include <unistd.h>

#include "result-store/model/error.h"
#include "result-store/model/number.h"
#include "result-store/store/files.h"
#include "runner/net/meter.h"

#define STALL_VARIABLE "BENCHRUN_STALL_SECONDS"
#define DEFAULT_STALL_SECONDS 30
#define MAX_REDIRECTS 10L
#define MAX_FRUITLESS_ATTEMPTS 3
#define MAX_ATTEMPTS 10
#define RETRY_PAUSE_US 200000

enum {
    HTTP_REQUEST_TIMEOUT = 408,
    HTTP_RANGE_NOT_SATISFIABLE = 416,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_SERVER_ERROR = 500,
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURL, curl_easy_cleanup)

typedef struct {
    const char *url;
    const char *form;
    GString *memory; /* the bytes go here, or else to `file` */
    const BrTransferFile *file;
    guint64 max_bytes;
    double stall_seconds;
    BrMeter meter;

    guint64 held_bytes;
    guint64 start_bytes; /* held when this attempt began */
    gint64 last_byte_us;
    GError *fault; /* ours, which no retry mends */
} Transfer;

gboolean br_is_url(const char *text)
{
    static const char *const schemes[] = {"http", "https", "ftp", "ftps", NULL};
    const char *scheme = g_uri_peek_scheme(text);
    return scheme && g_strv_contains(schemes, scheme) && g_str_has_prefix(text + strlen(scheme), "://");
}

char *br_url_for_messages(const char *url)
{
    const GUriFlags flags = G_URI_FLAGS_HAS_PASSWORD | G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED;
    g_autoptr(GUri) uri = g_uri_parse(url, flags, NULL);
    return uri && g_uri_get_password(uri) ? g_uri_to_string_partial(uri, G_URI_HIDE_PASSWORD) : g_strdup(url);
}

static gboolean fits(Transfer *transfer, guint64 size_bytes)
{
    return size_bytes <= transfer->max_bytes ||
           br_fail(transfer->fault ? NULL : &transfer->fault, BR_ERROR_INPUT,
                   "it is larger than the %" G_GUINT64_FORMAT " bytes allowed", transfer->max_bytes);
}

static size_t on_bytes(char *bytes, G_GNUC_UNUSED size_t one, size_t count, void *data)
{
    Transfer *transfer = data;
    if (!fits(transfer, transfer->held_bytes + count))
        return 0;
    if (transfer->memory)
        g_string_append_len(transfer->memory, bytes, (gssize)count);
    else if (!br_file_write_all(transfer->file->fd, transfer->file->path, bytes, count, &transfer->fault))
        return 0;
    transfer->held_bytes += count;
    transfer->last_byte_us = g_get_monotonic_time();
    return count;
}

/* libcurl calls this at least once a second. Non-zero ends the attempt. */
static int on_progress(void *data, curl_off_t announced, G_GNUC_UNUSED curl_off_t received,
                       G_GNUC_UNUSED curl_off_t to_send, G_GNUC_UNUSED curl_off_t sent)
{
    Transfer *transfer = data;
    const guint64 total = announced > 0 ? transfer->start_bytes + (guint64)announced : 0;
    if (transfer->held_bytes > transfer->start_bytes) {
        if (!fits(transfer, total))
            return 1;
        br_meter_update(&transfer->meter, transfer->held_bytes, total);
    }
    return (double)(g_get_monotonic_time() - transfer->last_byte_us) >
           transfer->stall_seconds * G_USEC_PER_SEC;
}

static CURLcode attempt(Transfer *transfer, long *status, char message[CURL_ERROR_SIZE])
{
    g_autoptr(CURL) curl = curl_easy_init();
    if (!curl)
        return CURLE_FAILED_INIT;
    g_autoptr(GString) url = g_string_new(transfer->url);
    g_string_replace(url, " ", "%20", 0);
    curl_easy_setopt(curl, CURLOPT_URL, url->str);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "benchrun/" BR_VERSION);
    /* By default a redirect may lead only to HTTP or FTP, so never to a local file. */
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, MAX_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, message);
    curl_easy_setopt(curl, CURLOPT_RESUME_FROM_LARGE, (curl_off_t)transfer->held_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, transfer);
    if (transfer->form) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, transfer->form);
        curl_easy_setopt(curl, CURLOPT_POSTREDIR, (long)(CURL_REDIR_POST_301 | CURL_REDIR_POST_302));
    }
    transfer->start_bytes = transfer->held_bytes;
    transfer->last_byte_us = g_get_monotonic_time();
    const CURLcode code = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, status);
    br_meter_finish(&transfer->meter);
    /* libcurl takes this refusal of a range for success. */
    return code == CURLE_OK && *status == HTTP_RANGE_NOT_SATISFIABLE ? CURLE_RANGE_ERROR : code;
}

static gboolean cannot_resume(CURLcode code)
{
    return code == CURLE_RANGE_ERROR || code == CURLE_BAD_DOWNLOAD_RESUME ||
           code == CURLE_FTP_COULDNT_USE_REST;
}

static gboolean may_pass(CURLcode code, long status)
{
    switch (code) {
    case CURLE_HTTP_RETURNED_ERROR:
        return status >= HTTP_SERVER_ERROR || status == HTTP_REQUEST_TIMEOUT ||
               status == HTTP_TOO_MANY_REQUESTS;
    case CURLE_ABORTED_BY_CALLBACK:
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_PARTIAL_FILE:
    case CURLE_GOT_NOTHING:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
        return TRUE;
    default:
        return cannot_resume(code);
    }
}

static void start_again(Transfer *transfer)
{
    transfer->held_bytes = 0;
    if (transfer->memory)
        g_string_truncate(transfer->memory, 0);
    else if (ftruncate(transfer->file->fd, 0) != 0)
        br_fail_errno(&transfer->fault, "%s", transfer->file->path);
}

static gboolean read_stall_seconds(double *seconds, GError **error)
{
    const char *text = g_getenv(STALL_VARIABLE);
    *seconds = DEFAULT_STALL_SECONDS;
    return !text || !*text || (br_number_parse(text, seconds) && *seconds > 0) ||
           br_fail(error, BR_ERROR_USAGE, STALL_VARIABLE " is '%s', which is not a number of seconds", text);
}

/* Takes the transfer's fault. */
static gboolean fail(Transfer *transfer, CURLcode code, const char *message, GError **error)
{
    g_autoptr(GError) fault = g_steal_pointer(&transfer->fault);
    g_autofree char *url = br_url_for_messages(transfer->url);
    if (fault)
        return br_fail(error, (BrErrorCode)fault->code, "%s: %s", url, fault->message);
    if (code == CURLE_ABORTED_BY_CALLBACK)
        return br_fail(error, BR_ERROR_SYSTEM, "%s: stalled: nothing arrived for %g s (" STALL_VARIABLE ")",
                       url, transfer->stall_seconds);
    return br_fail(error, BR_ERROR_SYSTEM, "%s: %s", url, *message ? message : curl_easy_strerror(code));
}

static gboolean perform(Transfer *transfer, GError **error)
{
    if (!read_stall_seconds(&transfer->stall_seconds, error))
        return FALSE;
    guint64 furthest = transfer->held_bytes;
    for (int attempts = 1, fruitless = 0;; attempts++) {
        char message[CURL_ERROR_SIZE] = "";
        long status = 0;
        const CURLcode code = attempt(transfer, &status, message);
        if (code == CURLE_OK)
            return TRUE;
        fruitless = transfer->held_bytes > furthest ? 0 : fruitless + !cannot_resume(code);
        furthest = MAX(furthest, transfer->held_bytes);
        if (!transfer->fault && (transfer->memory || cannot_resume(code)))
            start_again(transfer);
        if (transfer->fault || !may_pass(code, status) || fruitless == MAX_FRUITLESS_ATTEMPTS ||
            attempts == MAX_ATTEMPTS)
            return fail(transfer, code, message, error);
        g_usleep((gulong)fruitless * RETRY_PAUSE_US);
    }
}

GString *br_transfer_to_memory(const char *url, const char *form, gsize max_bytes, GError **error)
{
    if (!br_is_url(url)) {
        br_fail(error, BR_ERROR_INPUT, "%s: not an http, https or ftp address", url);
        return NULL;
    }
    g_autoptr(GString) reply = g_string_new(NULL);
    Transfer transfer = {.url = url, .form = form, .memory = reply, .max_bytes = max_bytes};
    return perform(&transfer, error) ? g_steal_pointer(&reply) : NULL;
}

gboolean br_transfer_to_file(const char *url, const BrTransferFile *file, GError **error)
{
    const off_t held = lseek(file->fd, 0, SEEK_END);
    if (held < 0)
        return br_fail_errno(error, "%s", file->path);
    Transfer transfer = {
        .url = url,
        .file = file,
        .max_bytes = file->max_bytes,
        .held_bytes = (guint64)held,
        .meter = {.label = file->label},
    };
    return perform(&transfer, error);
}
