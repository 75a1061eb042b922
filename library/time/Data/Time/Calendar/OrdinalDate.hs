-- | Dates as a year and a day or a week of it.
module Data.Time.Calendar.OrdinalDate
  ( toOrdinalDate, fromOrdinalDate, fromOrdinalDateValid, showOrdinalDate, isLeapYear
  , mondayStartWeek, fromMondayStartWeek, fromMondayStartWeekValid
  , sundayStartWeek, fromSundayStartWeek, fromSundayStartWeekValid
  ) where

import Control.Monad (guard)
import Data.Time.Calendar
import Data.Time.Calendar.Days (clip)
import Data.Time.Digits

newYear :: Integer -> Day
newYear year = fromGregorian year 1 1

-- | The year, and the day's number from 1.
toOrdinalDate :: Day -> (Integer, Int)
toOrdinalDate date = case toGregorian date of (year, _, _) -> (year, fromInteger (diffDays date (newYear year)) + 1)

-- | The day with that number, which is clipped to the year.
fromOrdinalDate :: Integer -> Int -> Day
fromOrdinalDate year day = addDays (toInteger (clip 1 (if isLeapYear year then 366 else 365) day - 1)) (newYear year)

-- | 'fromOrdinalDate' for a day that exists.
fromOrdinalDateValid :: Integer -> Int -> Maybe Day
fromOrdinalDateValid year day = let date = fromOrdinalDate year day in date <$ guard (toOrdinalDate date == (year, day))

-- | The date as @yyyy-ddd@.
showOrdinalDate :: Day -> String
showOrdinalDate date = case toOrdinalDate date of (year, day) -> padded '0' 4 year ++ '-' : padded '0' 3 day

-- | Days since the week began, on the day with that number: 0 for Sunday or 1 for Monday.
intoWeek :: Int -> Day -> Int
intoWeek first date = (fromEnum (dayOfWeek date) - first) `mod` 7

toWeek :: Int -> Day -> (Int, Int)
toWeek first date = ((snd (toOrdinalDate date) + 6 - intoWeek first date) `quot` 7, intoWeek first date + first)

fromWeek :: Int -> Integer -> Int -> Int -> Day
fromWeek first year week day =
  addDays (toInteger (negate (intoWeek first (newYear year)) `mod` 7 + 7 * (week - 1) + day - first)) (newYear year)

fromValidWeek :: Int -> Integer -> Int -> Int -> Maybe Day
fromValidWeek first year week day = date <$ guard (fst (toOrdinalDate date) == year && toWeek first date == (week, day))
  where
    date = fromWeek first year week day

-- | The week and its day, from 1 for Monday or from 0 for Sunday. Week 1 starts on the year's first such day.
mondayStartWeek, sundayStartWeek :: Day -> (Int, Int)
mondayStartWeek = toWeek 1
sundayStartWeek = toWeek 0

-- | The date of a year, a week and its day.
fromMondayStartWeek, fromSundayStartWeek :: Integer -> Int -> Int -> Day
fromMondayStartWeek = fromWeek 1
fromSundayStartWeek = fromWeek 0

-- | The date of a year, a week and its day, if it lies in that year.
fromMondayStartWeekValid, fromSundayStartWeekValid :: Integer -> Int -> Int -> Maybe Day
fromMondayStartWeekValid = fromValidWeek 1
fromSundayStartWeekValid = fromValidWeek 0
