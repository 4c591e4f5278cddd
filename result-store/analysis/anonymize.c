#include "result-store/analysis/anonymize.h"

#include <string.h>

enum {
    MAX_SECRET = 255 /* the longest host name; longer text is replaced only as a whole */
};

typedef enum {
    KIND_HOST,
    KIND_USER,
    KIND_SERIAL,
    KIND_COUNT,
} SecretKind;

struct BrSecrets {
    GHashTable *aliases; /* secret to what stands in for it */
    gboolean has_length[MAX_SECRET + 1];
    guint counts[KIND_COUNT];
};

/* KIND_COUNT for a member that holds no secret. */
static SecretKind kind_of_member(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_strdelimit(lower, "_-", ' ');
    if (g_strv_contains((const char *const[]){"host", "hostname", "host name", "node", NULL}, lower))
        return KIND_HOST;
    if (g_strv_contains((const char *const[]){"user", "username", "user name", NULL}, lower))
        return KIND_USER;
    return strstr(lower, "uuid") || strstr(lower, "serial") ? KIND_SERIAL : KIND_COUNT;
}

static void add_alias(BrSecrets *secrets, const char *text, gsize length, const char *alias)
{
    g_autofree char *secret = g_strndup(text, length);
    if (length == 0 || g_hash_table_contains(secrets->aliases, secret))
        return;
    g_hash_table_insert(secrets->aliases, g_steal_pointer(&secret), g_strdup(alias));
    if (length <= MAX_SECRET)
        secrets->has_length[length] = TRUE;
}

static void add_secret(BrSecrets *secrets, SecretKind kind, const char *text)
{
    static const char *const prefixes[KIND_COUNT] = {"host", "user", "serial"};
    if (g_hash_table_contains(secrets->aliases, text))
        return;
    g_autofree char *alias = g_strdup_printf("%s-%u", prefixes[kind], ++secrets->counts[kind]);
    add_alias(secrets, text, strlen(text), alias);
    /* Both also go by shorter names: a host without its domain, a UUID without NVIDIA's prefix. */
    if (kind == KIND_HOST && !g_hostname_is_ip_address(text))
        add_alias(secrets, text, strcspn(text, "."), alias);
    if (kind == KIND_SERIAL && g_str_has_prefix(text, "GPU-") &&
        g_uuid_string_is_valid(text + strlen("GPU-")))
        add_alias(secrets, text + strlen("GPU-"), strlen(text) - strlen("GPU-"), alias);
}

/* `kind` is that of the member which holds `json`, directly or in a list. */
static void find_secrets(BrSecrets *secrets, SecretKind kind, json_t *json)
{
    if (kind != KIND_COUNT && json_is_string(json))
        add_secret(secrets, kind, json_string_value(json));
    if (kind == KIND_SERIAL && json_is_integer(json)) {
        g_autofree char *digits = g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(json));
        add_secret(secrets, kind, digits);
    }
    const char *name;
    json_t *member;
    json_object_foreach (json, name, member)
        find_secrets(secrets, kind_of_member(name), member);
    for (gsize i = 0; i < json_array_size(json); i++)
        find_secrets(secrets, kind, json_array_get(json, i));
}

BrSecrets *br_secrets_find(const BrResult *result)
{
    BrSecrets *secrets = g_new0(BrSecrets, 1);
    secrets->aliases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    find_secrets(secrets, KIND_COUNT, result->details);
    for (guint i = 0; i < result->identities->len; i++) {
        g_autoptr(json_t) identity = br_identity_to_json(result->identities->pdata[i]);
        static const char *const parts[] = {"details", "device", "hardware", "software"};
        for (gsize part = 0; part < G_N_ELEMENTS(parts); part++)
            find_secrets(secrets, KIND_COUNT, json_object_get(identity, parts[part]));
        /* Only --env can have recorded such a variable. */
        const char *name;
        json_t *value, *variables = ((const BrIdentity *)result->identities->pdata[i])->variables;
        json_object_foreach (variables, name, value)
            if (g_regex_match_simple("KEY(_|$)|TOKEN|SECRET|PASSW|CREDENTIAL", name, G_REGEX_CASELESS, 0))
                find_secrets(secrets, KIND_SERIAL, value);
    }
    return secrets;
}

void br_secrets_free(BrSecrets *secrets)
{
    if (!secrets)
        return;
    g_hash_table_unref(secrets->aliases);
    g_free(secrets);
}

/* The alias of the longest secret that `text` starts with as a whole word. */
static const char *match(const BrSecrets *secrets, const char *text, gsize *length)
{
    char word[MAX_SECRET + 1];
    *length = strnlen(text, MAX_SECRET);
    memcpy(word, text, *length);
    for (; *length > 0; --*length) {
        if (!secrets->has_length[*length] || g_ascii_isalnum(text[*length]))
            continue;
        word[*length] = '\0';
        const char *alias = g_hash_table_lookup(secrets->aliases, word);
        if (alias)
            return alias;
    }
    return NULL;
}

static char *scrubbed(const BrSecrets *secrets, const char *text)
{
    const char *whole = g_hash_table_lookup(secrets->aliases, text);
    GString *out = g_string_new(whole);
    for (const char *at = text; !whole && *at;) {
        gsize length = 0;
        const char *alias = at == text || !g_ascii_isalnum(at[-1]) ? match(secrets, at, &length) : NULL;
        g_string_append_len(out, alias ? alias : at, alias ? -1 : 1);
        at += alias ? length : 1;
    }
    return g_string_free(out, FALSE);
}

static void scrub_text(const BrSecrets *secrets, char **text)
{
    g_autofree char *old = *text;
    *text = old ? scrubbed(secrets, old) : NULL;
}

/* A copy, since rows may share their JSON. Names of members are the format's, and stay. */
static json_t *scrubbed_json(const BrSecrets *secrets, SecretKind kind, json_t *json)
{
    if (kind == KIND_SERIAL && json_is_number(json))
        return json_null();
    if (json_is_string(json)) {
        g_autofree char *text = scrubbed(secrets, json_string_value(json));
        return br_json_text(text);
    }
    json_t *copy = json_copy(json), *member;
    const char *name;
    json_object_foreach (json, name, member)
        json_object_set_new(copy, name, scrubbed_json(secrets, kind_of_member(name), member));
    for (gsize i = 0; i < json_array_size(json); i++)
        json_array_set_new(copy, i, scrubbed_json(secrets, kind, json_array_get(json, i)));
    return copy;
}

static void scrub_json(const BrSecrets *secrets, json_t **json)
{
    g_autoptr(json_t) old = *json;
    *json = scrubbed_json(secrets, KIND_COUNT, old);
}

static void scrub_value(G_GNUC_UNUSED gpointer identity, gpointer data, gpointer secrets)
{
    BrValue *value = data;
    scrub_text(secrets, &value->reason);
    scrub_json(secrets, &value->details);
    scrub_json(secrets, &value->trial);
    scrub_text(secrets, &value->roof);
}

static void scrub_row(const BrSecrets *secrets, BrRow *row)
{
    char **texts[] = {&row->test,        &row->title,       &row->key,       &row->version,
                      &row->app_version, &row->description, &row->quantifier};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        scrub_text(secrets, texts[i]);
    scrub_json(secrets, &row->options);
    if (row->point)
        scrub_text(secrets, &row->point->curve);
    scrub_json(secrets, &row->details);
    g_hash_table_foreach(row->values, scrub_value, (gpointer)secrets);
}

void br_anonymize(BrResult *result, const BrSecrets *secrets)
{
    for (guint i = 0; i < result->identities->len; i++) {
        BrIdentity *identity = result->identities->pdata[i];
        g_autoptr(json_t) json = br_identity_to_json(identity);
        scrub_json(secrets, &json);
        br_identity_read_description(identity, json, NULL);
        br_result_rename_identity(result, identity, br_json_get_text(json, "id"));
    }
    for (guint i = 0; i < result->rows->len; i++)
        scrub_row(secrets, result->rows->pdata[i]);
    scrub_json(secrets, &result->details);
    scrub_text(secrets, &result->title);
    scrub_text(secrets, &result->description);
    br_result_drop_empty_rows(result); /* which also indexes the rows under their new names */
}
