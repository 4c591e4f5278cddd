#include "runner/slurm/script.h"

#include <string.h>

#include "result-store/home.h"
#include "result-store/model/error.h"
#include "runner/system/host.h"
#include "runner/terminal/output.h"
#include "runner/terminal/shell.h"

static const struct {
    const char *name;
    char letter;
    const char *reason;
} reserved[] = {
    {"nodelist", 'w', "give benchrun's own --nodelist"},
    {"nodefile", 'F', "give benchrun's own --nodelist"},
    {"exclude", 'x', "give benchrun's own --nodelist"},
    {"partition", 'p', "give benchrun's own --partition"},
    {"nodes", 'N', "each job has one node"},
    {"array", 'a', "each node has one job"},
    {"oversubscribe", 's', "each job has its node to itself"},
    {"job-name", 'J', "benchrun finds its jobs by their name"},
    {"clusters", 'M', "benchrun follows its jobs on this cluster; set SLURM_CLUSTERS instead"},
    {"output", 'o', "the jobs' logs are kept with the result"},
    {"error", 'e', "the jobs' logs are kept with the result"},
    {"chdir", 'D', "the jobs start where the run was given"},
    {"wait", 'W', "benchrun does the waiting"},
    {"wrap", 0, "benchrun writes the script"},
    {"test-only", 0, "give benchrun's own --dry-run"},
};

/* sbatch takes any start of a long option's name for the whole. */
static gboolean is_option(const char *word, const char *name, char letter)
{
    return word[1] == '-' ? strncmp(word + 2, name, strcspn(word + 2, "=")) == 0 : word[1] == letter;
}

gboolean br_script_check_options(char *const *options, GError **error)
{
    for (; options && *options; options++) {
        const char *word = *options;
        if (word[0] != '-' || !word[strspn(word, "-")] || !g_utf8_validate(word, -1, NULL))
            return br_fail(error, BR_ERROR_USAGE,
                           "--sbatch takes one option with its value, as in --sbatch=--time=30, not '%s'",
                           word);
        for (gsize i = 0; i < G_N_ELEMENTS(reserved); i++)
            if (is_option(word, reserved[i].name, reserved[i].letter))
                return br_fail(error, BR_ERROR_USAGE, "--sbatch cannot pass on '%s': %s", word,
                               reserved[i].reason);
    }
    return TRUE;
}

/* In an option or in one of sbatch's variables. Each argument is a regular expression. */
static gboolean user_has_set(const BrBatch *batch, const char *option, const char *variable)
{
    gboolean found = FALSE;
    for (guint i = 0; i < batch->options->len; i++)
        found |= g_regex_match_simple(option, batch->options->pdata[i], G_REGEX_ANCHORED, 0);
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        found |= g_str_has_prefix(*name, "SBATCH_") &&
                 g_regex_match_simple(variable, *name, G_REGEX_ANCHORED | G_REGEX_RAW, 0);
    return found;
}

gboolean br_script_asks_for_gpus(const BrBatch *batch)
{
    return batch->api && g_strcmp0(batch->order.device, "cpu") != 0 &&
           !user_has_set(batch, "-G|--gpus|--gres=", "SBATCH_(GPUS|GRES$)");
}

/* The program itself: a launcher would build and install on every node at once. */
static char *program_path(void)
{
    return g_build_filename(br_host()->program_folder, "benchrun", NULL);
}

G_GNUC_NULL_TERMINATED static void add_line(GString *script, const char *start, ...)
{
    g_string_append(script, start);
    va_list words;
    va_start(words, start);
    for (const char *word; (word = va_arg(words, const char *));) {
        g_autofree char *quoted = br_shell_word(word);
        g_string_append_printf(script, " %s", quoted);
    }
    va_end(words);
    g_string_append_c(script, '\n');
}

char *br_script_text(const BrBatch *batch, const BrNode *node)
{
    g_autofree char *name = br_batch_job_name(batch);
    GString *script = g_string_new("#!/bin/sh\n");
    g_string_append_printf(script,
                           "#SBATCH --job-name=%s\n"
                           "#SBATCH --nodelist=%s\n"
                           "#SBATCH --nodes=1\n"
                           "#SBATCH --exclusive\n"
                           "#SBATCH --no-requeue\n"
                           "#SBATCH --open-mode=append\n",
                           name, node->name);
    if (node->partition)
        g_string_append_printf(script, "#SBATCH --partition=%s\n", node->partition);
    if (node->gpus > 0 && br_script_asks_for_gpus(batch))
        g_string_append_printf(script, "#SBATCH --gres=gpu:%u\n", node->gpus);
    /* An exclusive job gets every processor, but only the memory that it asks for; 0 is all. */
    if (!user_has_set(batch, "--mem(=|-per-)", "SBATCH_MEM_PER_"))
        g_string_append(script, "#SBATCH --mem=0\n");
    g_autofree char *home = br_store_home();
    g_autofree char *setting = g_strconcat("BENCHRUN_HOME=", home, NULL);
    g_autofree char *program = program_path();
    const char *directory = batch->directory;
    add_line(script, "export", setting, NULL);
    add_line(script, "cd 2>/dev/null", directory ? directory : "/", NULL);
    add_line(script, "exec", program, "slurm-job", batch->path, node->name, NULL);
    return g_string_free(script, FALSE);
}

/* sbatch takes a pattern. In one with a backslash, that is the only special character; else '%' is. */
static char *output_option(const BrBatch *batch, const BrNode *node)
{
    g_autofree char *path = br_batch_file(batch, node->name, "log");
    const char special = strchr(path, '\\') ? '\\' : '%';
    GString *option = g_string_new("--output=");
    for (const char *at = path; *at; at++) {
        if (*at == special)
            g_string_append_c(option, special);
        g_string_append_c(option, *at);
    }
    return g_string_free(option, FALSE);
}

GStrv br_script_command(const BrBatch *batch, const BrNode *node)
{
    g_autofree char *output = output_option(batch, node);
    g_autofree char *path = br_batch_file(batch, node->name, "sh");
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, "sbatch");
    g_strv_builder_add(words, "--parsable");
    g_strv_builder_add(words, output);
    for (guint i = 0; i < batch->options->len; i++)
        g_strv_builder_add(words, batch->options->pdata[i]);
    g_strv_builder_add(words, path);
    return g_strv_builder_end(words);
}

static json_t *job_to_json(const BrNode *node, char **words, const char *script)
{
    json_t *command = json_array();
    for (; *words; words++)
        json_array_append_new(command, br_json_text(*words));
    return json_pack("{s:s, s:o, s:o}", "node", node->name, "command", command, "script",
                     br_json_text(script));
}

static void print_job(char **words, const char *script)
{
    fputs("#", stdout);
    for (; *words; words++) {
        g_autofree char *word = br_shell_word(*words);
        g_autofree char *printable = br_output_printable(word);
        printf(" %s", printable);
    }
    printf("\n%s\n", script);
}

void br_script_print_all(const BrBatch *batch, gboolean json)
{
    g_autoptr(json_t) document = json_pack("{s:[]}", "jobs");
    for (guint i = 0; i < batch->nodes->len; i++) {
        const BrNode *node = batch->nodes->pdata[i];
        if (!node->wanted)
            continue;
        g_auto(GStrv) words = br_script_command(batch, node);
        g_autofree char *script = br_script_text(batch, node);
        if (json)
            json_array_append_new(json_object_get(document, "jobs"), job_to_json(node, words, script));
        else
            print_job(words, script);
    }
    if (json)
        br_print_json(document);
}
