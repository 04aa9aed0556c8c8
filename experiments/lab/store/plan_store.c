#include "experiments/lab/store/plan_store.h"

#include "experiments/lab/model/modules.h"

static void save_names(Database *database, const char *sql, const Words *names) {
    for (size_t i = 0; i < names->len; i++) {
        database_execute(database, sql, SQL_VALUES(sql_integer(i), sql_text(words_at(names, i))));
    }
}

static void save_configuration(Database *database, size_t id, const Configuration *configuration) {
    database_execute(database, "INSERT INTO configurations VALUES (?, ?, ?, ?, ?)",
                     SQL_VALUES(sql_integer(id), sql_text(configuration->vm), sql_text(configuration->label),
                                sql_text(configuration->heap), sql_integer(configuration->is_reference)));
    for (size_t axis = 0; axis < configuration->levels->len; axis++) {
        const char *level = words_at(configuration->levels, axis);
        database_execute(database, "INSERT INTO levels VALUES (?, ?, ?)",
                         SQL_VALUES(sql_integer(id), sql_integer(axis), sql_text(level)));
    }
}

static void save_point(Database *database, size_t id, const Point *point) {
    database_execute(database, "INSERT INTO points VALUES (?, ?, ?, ?, nullif(?, 0))",
                     SQL_VALUES(sql_integer(id), sql_text(point->identity), sql_integer(point->workload),
                                sql_integer(point->configuration), sql_integer(point->heap_bytes)));
}

static void save_notes(Database *database, const Plan *plan) {
    for (size_t i = 0; i < plan->files->len; i += 2) {
        database_execute(
            database, "INSERT INTO files VALUES (?, ?)",
            SQL_VALUES(sql_text(words_at(plan->files, i)), sql_text(words_at(plan->files, i + 1))));
    }
    for (size_t i = 0; i < plan->facts->len; i++) {
        Fact fact = g_array_index(plan->facts, Fact, i);
        database_execute(database, "INSERT INTO facts VALUES (?, ?, ?)",
                         SQL_VALUES(sql_text(fact.section), sql_text(fact.name), sql_text(fact.value)));
    }
    for (size_t i = 0; i < plan->minimum_heaps->len; i++) {
        MinimumHeap heap = g_array_index(plan->minimum_heaps, MinimumHeap, i);
        database_execute(database, "INSERT INTO minimum_heaps VALUES (?, ?, ?, ?)",
                         SQL_VALUES(sql_text(heap.workload), sql_text(heap.gc), sql_integer(heap.bytes),
                                    sql_integer(heap.is_exact)));
    }
}

bool plan_store_save(Database *database, const Plan *plan, GError **error) {
    database_script(database, "BEGIN IMMEDIATE; DELETE FROM sweep; DELETE FROM axes; DELETE FROM workloads;"
                              "DELETE FROM configurations; DELETE FROM levels; DELETE FROM points;"
                              "DELETE FROM files; DELETE FROM facts; DELETE FROM minimum_heaps");
    database_execute(database, "INSERT INTO sweep VALUES (?, ?, ?, ?, ?)",
                     SQL_VALUES(sql_text(plan->name), sql_text(plan->spec_source), sql_integer(plan->seed),
                                sql_integer(plan->invocations), sql_text(span_words[plan->span])));
    save_names(database, "INSERT INTO axes VALUES (?, ?)", plan->axes);
    save_names(database, "INSERT INTO workloads VALUES (?, ?)", plan->workloads);
    for (size_t i = 0; i < plan->configurations->len; i++) {
        save_configuration(database, i, plan_configuration(plan, i));
    }
    for (size_t i = 0; i < plan->points->len; i++) save_point(database, i, plan_point(plan, i));
    save_notes(database, plan);
    database_script(database, "COMMIT");
    return database_check(database, error);
}

static void load_sweep(Database *database, Plan *plan) {
    g_autoptr(Rows) rows =
        database_query(database, "SELECT name, spec, seed, invocations, measure FROM sweep", SQL_NO_VALUES);
    if (!database_next(database, rows)) {
        database_refuse(database, "no sweep has started here yet; use 'cupper-lab run'");
        return;
    }
    plan->name = row_text(rows, 0);
    plan->spec_source = row_text(rows, 1);
    plan->seed = (uint32_t)row_integer(rows, 2);
    plan->invocations = (uint32_t)row_integer(rows, 3);
    plan->span =
        g_str_equal(row_text(rows, 4), span_words[SPAN_PROCESS]) ? SPAN_PROCESS : SPAN_LAST_ITERATION;
}

static void load_words(Database *database, Words *words, const char *sql, const SqlValue *values,
                       size_t count) {
    g_autoptr(Rows) rows = database_query(database, sql, values, count);
    while (database_next(database, rows)) words_add(words, row_text(rows, 0));
}

static void load_configurations(Database *database, Plan *plan) {
    g_autoptr(Rows) rows = database_query(
        database, "SELECT id, vm, label, heap, is_reference FROM configurations ORDER BY id", SQL_NO_VALUES);
    while (database_next(database, rows)) {
        Configuration *configuration =
            configuration_new(row_text(rows, 1), row_text(rows, 2), row_text(rows, 3));
        configuration->is_reference = row_integer(rows, 4) != 0;
        load_words(database, configuration->levels,
                   "SELECT value FROM levels WHERE configuration = ? ORDER BY axis",
                   SQL_VALUES(sql_integer(row_integer(rows, 0))));
        size_t level_count = configuration_is_baseline(configuration) ? 0 : plan->axes->len;
        if (row_integer(rows, 0) != plan->configurations->len || configuration->levels->len != level_count) {
            database_refuse(database, "the table of configurations is damaged");
        }
        g_ptr_array_add(plan->configurations, configuration);
    }
}

static void load_points(Database *database, Plan *plan) {
    g_autoptr(Rows) rows = database_query(
        database, "SELECT id, identity, workload, configuration, heap_bytes FROM points ORDER BY id",
        SQL_NO_VALUES);
    while (database_next(database, rows)) {
        Point point = {row_text(rows, 1), row_integer(rows, 2), row_integer(rows, 3), row_integer(rows, 4)};
        if (row_integer(rows, 0) != plan->points->len || point.workload >= plan->workloads->len ||
            point.configuration >= plan->configurations->len) {
            database_refuse(database, "the table of points is damaged");
        }
        g_array_append_val(plan->points, point);
    }
    if (plan->points->len == 0) database_refuse(database, "the table of points is empty");
}

static void load_notes(Database *database, Plan *plan) {
    g_autoptr(Rows) files = database_query(database, "SELECT * FROM files ORDER BY rowid", SQL_NO_VALUES);
    while (database_next(database, files)) WORDS_ADD(plan->files, row_text(files, 0), row_text(files, 1));
    g_autoptr(Rows) facts = database_query(database, "SELECT * FROM facts ORDER BY rowid", SQL_NO_VALUES);
    while (database_next(database, facts)) {
        plan_add_fact(plan, row_text(facts, 0), row_text(facts, 1), row_text(facts, 2));
    }
    g_autoptr(Rows) heaps =
        database_query(database, "SELECT * FROM minimum_heaps ORDER BY rowid", SQL_NO_VALUES);
    while (database_next(database, heaps)) {
        MinimumHeap heap = {row_text(heaps, 0), row_text(heaps, 1), row_integer(heaps, 2),
                            row_integer(heaps, 3) != 0};
        g_array_append_val(plan->minimum_heaps, heap);
    }
}

Plan *plan_store_load(Database *database, GError **error) {
    g_autoptr(Plan) plan = plan_new();
    load_sweep(database, plan);
    load_words(database, plan->axes, "SELECT name FROM axes ORDER BY id", SQL_NO_VALUES);
    load_words(database, plan->workloads, "SELECT name FROM workloads ORDER BY id", SQL_NO_VALUES);
    if (plan->axes->len < MODULE_AXIS_COUNT || plan->axes->len > MOST_AXES)
        database_refuse(database, "the table of axes is damaged");
    load_configurations(database, plan);
    load_points(database, plan);
    load_notes(database, plan);
    return database_check(database, error) ? g_steal_pointer(&plan) : NULL;
}

bool plan_store_has_plan(Database *database) {
    return database_integer(database, "SELECT count(*) FROM sweep", SQL_NO_VALUES) > 0;
}
