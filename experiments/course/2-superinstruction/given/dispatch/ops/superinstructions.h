// Stands in for the VM's own list of superinstructions, with the submission's.
#pragma once

#include "sequences.h"
