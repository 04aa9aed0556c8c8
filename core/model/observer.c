#include "core/model/observer.h"

Observer observer;
