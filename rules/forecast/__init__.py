"""What orders would do if nobody else moved, from a view alone and on a throwaway seed."""

from rules.forecast.cautions import Caution
from rules.forecast.forecaster import Forecast, Forecaster, Odds, Spread

__all__ = ["Caution", "Forecast", "Forecaster", "Odds", "Spread"]
