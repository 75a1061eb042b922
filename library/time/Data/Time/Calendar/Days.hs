-- | Days and spans of them, and what calendars of twelve months have in common.
module Data.Time.Calendar.Days
  ( Day (..), addDays, diffDays, CalendarDiffDays (..), calendarDay, calendarWeek, calendarMonth, calendarYear
  , scaleCalendarDiffDays, clip, addMonths, rollingOver, addDuration, diffDuration
  ) where

import Control.DeepSeq
import Data.Data (Data)
import Data.Ix

-- | A count of days from 17 November 1858. "Data.Time.Calendar" shows and reads it.
newtype Day = ModifiedJulianDay {toModifiedJulianDay :: Integer}
  deriving (Eq, Ord, Enum, Ix, NFData, Data)

-- | The day that many days later.
addDays :: Integer -> Day -> Day
addDays count (ModifiedJulianDay day) = ModifiedJulianDay (day + count)

-- | How many days the first is after the second.
diffDays :: Day -> Day -> Integer
diffDays (ModifiedJulianDay a) (ModifiedJulianDay b) = a - b

-- | A span of months and days.
data CalendarDiffDays = CalendarDiffDays {cdMonths :: Integer, cdDays :: Integer}
  deriving (Eq, Data)

instance Semigroup CalendarDiffDays where
  CalendarDiffDays a b <> CalendarDiffDays c d = CalendarDiffDays (a + c) (b + d)

instance Monoid CalendarDiffDays where
  mempty = CalendarDiffDays 0 0

instance Show CalendarDiffDays where
  show (CalendarDiffDays months days) = 'P' : show months ++ 'M' : show days ++ "D"

-- | The usual spans.
calendarDay, calendarWeek, calendarMonth, calendarYear :: CalendarDiffDays
calendarDay = CalendarDiffDays 0 1
calendarWeek = CalendarDiffDays 0 7
calendarMonth = CalendarDiffDays 1 0
calendarYear = CalendarDiffDays 12 0

-- | A multiple of a span.
scaleCalendarDiffDays :: Integer -> CalendarDiffDays -> CalendarDiffDays
scaleCalendarDiffDays factor (CalendarDiffDays months days) = CalendarDiffDays (factor * months) (factor * days)

-- | The nearest number in a range.
clip :: Int -> Int -> Int -> Int
clip low high = max low . min high

type ToDate = Day -> (Integer, Int, Int)
type FromDate = Integer -> Int -> Int -> Day

-- | The same day of a month that many later.
addMonths :: ToDate -> FromDate -> Integer -> Day -> Day
addMonths split make count date = make (year + years) (fromInteger months + 1) day
  where
    (year, month, day) = split date
    (years, months) = (toInteger month - 1 + count) `divMod` 12

-- | Lets a day that the month lacks run into the next.
rollingOver :: FromDate -> FromDate
rollingOver make year month day = addDays (toInteger day - 1) (make year month 1)

-- | Adds a span, given how to add months.
addDuration :: (Integer -> Day -> Day) -> CalendarDiffDays -> Day -> Day
addDuration later (CalendarDiffDays months days) = addDays days . later months

-- | The span from the second day to the first, given how to add months.
diffDuration :: ToDate -> (Integer -> Day -> Day) -> Day -> Day -> CalendarDiffDays
diffDuration split later end start = CalendarDiffDays months (diffDays end (later months start))
  where
    (endYear, endMonth, endDay) = split end
    (startYear, startMonth, startDay) = split start
    apart = 12 * (endYear - startYear) + toInteger (endMonth - startMonth)
    months
      | end >= start = if endDay >= startDay then apart else apart - 1
      | otherwise = if endDay <= startDay then apart else apart + 1
