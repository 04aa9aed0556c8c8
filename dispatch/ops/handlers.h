// The meaning of every instruction, for an engine to include.
#pragma once

#include "dispatch/ops/arithmetic.h"
#include "dispatch/ops/arrays.h"
#include "dispatch/ops/branches.h"
#include "dispatch/ops/calls.h"
#include "dispatch/ops/fields.h"
#include "dispatch/ops/moves.h"
#include "dispatch/ops/objects.h"
