/* A test profile: test-definition.xml, results-definition.xml and the scripts beside them. */
#pragma once

#include "runner/profile/results.h"
#include "runner/profile/user-command.h"

#define BR_MAX_TRIALS 100000
#define BR_MAX_TIMEOUT_S 1e7

typedef struct BrProfile BrProfile;
struct BrProfile {
    char *folder; /* absolute */
    char *name;   /* "clpeak-style" or "pts/clpeak" */
    char *version;
    char *title;
    char *executable;
    BrUserCommand *command; /* runs in place of an executable, or NULL */
    BrProfile *parent;      /* the one that it extends, or NULL */
    gboolean installs;      /* it, or one that it extends, has an install.sh or downloads */
    guint times_to_run;
    double timeout_s;        /* of one trial */
    double minimum_length_s; /* of all the trials together; 0 for no limit */
    double maximum_length_s;
    double drift_percent; /* of the rows that declare none of their own; NAN when not stated */
    GStrv apis;           /* those that it can use; empty when it uses no device */
    GPtrArray *options;   /* of BrOption */
    BrResultsDefinition *results;
    char *refusal;       /* why benchrun cannot run it on any machine, or NULL */
    GPtrArray *warnings; /* of char *: what is doubtful in its own files */
    xmlDoc *definition;  /* private */
};

/* Unless `offline`, a profile that it extends is fetched if need be, and its absence is an error. */
BrProfile *br_profile_load(const char *folder, gboolean offline, GError **error);

/* Takes `command`, which is to run in `folder`. No file there is part of the profile. */
BrProfile *br_profile_for_command(BrUserCommand *command, const char *folder);

/* Profiles are shared by counting references. */
BrProfile *br_profile_ref(BrProfile *profile);
void br_profile_unref(BrProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrProfile, br_profile_unref)

/* The element at `path` ("TestInformation/SubTitle") in the profile or, where that is blank, in the nearest
 * that it extends. NULL when there is none. Read it with definition.h. */
const xmlNode *br_profile_element(const BrProfile *profile, const char *path);

/* The same, as trimmed text or NULL, and as a list. */
char *br_profile_word(const BrProfile *profile, const char *path);
GStrv br_profile_list(const BrProfile *profile, const char *path);

/* Whether its rows are known before it runs: those of JSON lines, or a command's. */
gboolean br_profile_prints_json(const BrProfile *profile);

/* The path of the profile's own NAME_linux.sh or NAME.sh, or NULL. */
char *br_profile_script(const BrProfile *profile, const char *name);

/* The profile's name less its repository. */
const char *br_profile_short_name(const BrProfile *profile);

/* Where it is, or would be, installed. */
char *br_profile_install_folder(const BrProfile *profile);
