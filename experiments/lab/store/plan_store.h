// Writes a plan to results.db and reads it back.
#pragma once

#include "experiments/lab/model/plan.h"
#include "experiments/lab/store/database.h"

// Replaces the stored plan in one transaction. Measurements are left as they are.
bool plan_store_save(Database *database, const Plan *plan, GError **error);

// Every index in the plan has been checked, whoever wrote the file.
Plan *plan_store_load(Database *database, GError **error);

bool plan_store_has_plan(Database *database);
