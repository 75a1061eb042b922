-- | The proleptic Julian calendar. Its functions are those of "Data.Time.Calendar".
module Data.Time.Calendar.Julian
  ( toJulianYearAndDay, fromJulianYearAndDay, fromJulianYearAndDayValid, showJulianYearAndDay, isJulianLeapYear
  , toJulian, fromJulian, fromJulianValid, showJulian, julianMonthLength
  , addJulianMonthsClip, addJulianMonthsRollOver, addJulianYearsClip, addJulianYearsRollOver
  , addJulianDurationClip, addJulianDurationRollOver, diffJulianDurationClip, diffJulianDurationRollOver
  ) where

import Control.Monad (guard)
import Data.Time.Calendar.Days
import Data.Time.Calendar.MonthDay
import Data.Time.Digits

-- | Every fourth year is a leap year.
isJulianLeapYear :: Integer -> Bool
isJulianLeapYear year = year `mod` 4 == 0

newYear :: Integer -> Day
newYear year = ModifiedJulianDay (1461 * (year - 1) `div` 4 - 678577)

-- | The year, and the day's number from 1.
toJulianYearAndDay :: Day -> (Integer, Int)
toJulianYearAndDay date = (year, fromInteger (diffDays date (newYear year)) + 1)
  where
    year = (4 * diffDays date (newYear 1) + 3) `div` 1461 + 1

-- | The day with that number, which is clipped to the year.
fromJulianYearAndDay :: Integer -> Int -> Day
fromJulianYearAndDay year day = addDays (toInteger (clip 1 (if isJulianLeapYear year then 366 else 365) day - 1)) (newYear year)

-- | 'fromJulianYearAndDay' for a day that exists.
fromJulianYearAndDayValid :: Integer -> Int -> Maybe Day
fromJulianYearAndDayValid year day = let date = fromJulianYearAndDay year day in date <$ guard (toJulianYearAndDay date == (year, day))

-- | The year, the month and the day of the month.
toJulian :: Day -> (Integer, Int, Int)
toJulian date = (year, month, day)
  where
    (year, ordinal) = toJulianYearAndDay date
    (month, day) = dayOfYearToMonthAndDay (isJulianLeapYear year) ordinal

-- | The day of a year, a month and a day of the month, which are clipped to their ranges.
fromJulian :: Integer -> Int -> Int -> Day
fromJulian year month = fromJulianYearAndDay year . monthAndDayToDayOfYear (isJulianLeapYear year) month

-- | 'fromJulian' for a date that exists.
fromJulianValid :: Integer -> Int -> Int -> Maybe Day
fromJulianValid year month = fmap (fromJulianYearAndDay year) . monthAndDayToDayOfYearValid (isJulianLeapYear year) month

-- | The date as @yyyy-mm-dd@, or as @yyyy-ddd@.
showJulian, showJulianYearAndDay :: Day -> String
showJulian date = case toJulian date of
  (year, month, day) -> padded '0' 4 year ++ '-' : padded '0' 2 month ++ '-' : padded '0' 2 day
showJulianYearAndDay date = case toJulianYearAndDay date of (year, day) -> padded '0' 4 year ++ '-' : padded '0' 3 day

-- | The days in a month of a year.
julianMonthLength :: Integer -> Int -> Int
julianMonthLength = monthLength . isJulianLeapYear

-- | Adds months or years.
addJulianMonthsClip, addJulianMonthsRollOver, addJulianYearsClip, addJulianYearsRollOver :: Integer -> Day -> Day
addJulianMonthsClip = addMonths toJulian fromJulian
addJulianMonthsRollOver = addMonths toJulian (rollingOver fromJulian)
addJulianYearsClip = addJulianMonthsClip . (* 12)
addJulianYearsRollOver = addJulianMonthsRollOver . (* 12)

-- | Adds the months, and then the days.
addJulianDurationClip, addJulianDurationRollOver :: CalendarDiffDays -> Day -> Day
addJulianDurationClip = addDuration addJulianMonthsClip
addJulianDurationRollOver = addDuration addJulianMonthsRollOver

-- | What must be added to the second day to reach the first.
diffJulianDurationClip, diffJulianDurationRollOver :: Day -> Day -> CalendarDiffDays
diffJulianDurationClip = diffDuration toJulian addJulianMonthsClip
diffJulianDurationRollOver = diffDuration toJulian addJulianMonthsRollOver
