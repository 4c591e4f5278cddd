#include "result-store/model/point.h"

#include "result-store/model/error.h"
#include "result-store/model/number.h"

BrCurvePoint *br_point_new(const char *curve, const char *x_name, double x, const char *x_unit)
{
    BrCurvePoint *point = g_new(BrCurvePoint, 1);
    *point = (BrCurvePoint){.curve = g_strdup(curve),
                            .x = x,
                            .x_name = g_strdup(x_name ? x_name : "x"),
                            .x_unit = g_strdup(x_unit ? x_unit : "")};
    return point;
}

BrCurvePoint *br_point_copy(const BrCurvePoint *point)
{
    if (!point)
        return NULL;
    BrCurvePoint *copy = br_point_new(point->curve, point->x_name, point->x, point->x_unit);
    copy->option = g_strdup(point->option);
    return copy;
}

void br_point_free(BrCurvePoint *point)
{
    if (!point)
        return;
    g_free(point->curve);
    g_free(point->x_name);
    g_free(point->x_unit);
    g_free(point->option);
    g_free(point);
}

void br_point_write(const BrCurvePoint *point, json_t *object)
{
    if (!point)
        return;
    json_t *x = json_object();
    br_json_set_text(x, "name", point->x_name);
    br_json_set_number(x, "value", point->x);
    br_json_set_text(x, "unit", point->x_unit);
    br_json_set_text(x, "option", point->option);
    br_json_set_text(object, "curve", point->curve);
    json_object_set_new(object, "x", x);
}

BrCurvePoint *br_point_read(const json_t *object, const char *curve, GError **error)
{
    GError *cause = NULL;
    const json_t *x = br_json_member(object, "x", JSON_OBJECT, FALSE, &cause);
    g_autoptr(BrCurvePoint) point = NULL;
    if (x) {
        const char *name = br_json_member_text(x, "name", FALSE, &cause);
        const char *unit = br_json_member_text(x, "unit", FALSE, &cause);
        const char *option = br_json_member_text(x, "option", FALSE, &cause);
        const double value = json_number_value(br_json_member(x, "value", JSON_REAL, TRUE, &cause));
        g_prefix_error(&cause, "in \"x\", ");
        const char *named = br_json_member_text(object, "curve", !curve, &cause);
        point = br_point_new(named ? named : curve, name, value, unit);
        point->option = g_strdup(option);
    }
    if (!cause)
        return g_steal_pointer(&point);
    if (error && !*error)
        g_propagate_error(error, cause);
    else
        g_error_free(cause);
    return NULL;
}

char *br_point_x_text(double x, const char *unit)
{
    static const char *const byte_units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    const double step = 1024;
    for (gsize i = 0; i + 1 < G_N_ELEMENTS(byte_units) && x >= step && g_str_equal(unit, byte_units[i]);
         i++) {
        x /= step;
        unit = byte_units[i + 1];
    }
    char number[BR_NUMBER_SIZE];
    /* Whole digits are never dropped. */
    g_ascii_formatd(number, sizeof number, x < 1e4 ? "%.5g" : "%.15g", x);
    return g_strjoin(" ", number, *unit ? unit : NULL, NULL);
}
