/* Fetching over HTTP, HTTPS and FTP. Redirects, the usual proxy variables, stalls and retries are dealt with
 * here, once. Errors name the address. */
#pragma once

#include <glib.h>

/* Whether `text` starts with a scheme that can be fetched over a network. */
gboolean br_is_url(const char *text);

/* `url` without its password, which must stay out of messages: they reach logs and stored results. */
char *br_url_for_messages(const char *url);

/* The whole reply to a GET, or to a POST of `form` (URL-encoded) unless that is NULL. */
GString *br_transfer_to_memory(const char *url, const char *form, gsize max_bytes, GError **error);

typedef struct {
    const char *label; /* for the progress shown on standard error */
    const char *path;  /* for messages */
    int fd;            /* opened with O_APPEND; the transfer goes on from what it holds */
    guint64 max_bytes;
} BrTransferFile;

/* Also takes file: addresses. After a failure the file holds what has arrived. */
gboolean br_transfer_to_file(const char *url, const BrTransferFile *file, GError **error);
