-- | Days within a year. Each function first takes whether it is a leap year.
module Data.Time.Calendar.MonthDay
  ( monthAndDayToDayOfYear, monthAndDayToDayOfYearValid, dayOfYearToMonthAndDay, monthLength
  ) where

import Data.Time.Calendar
import Data.Time.Calendar.OrdinalDate

someYear :: Bool -> Integer
someYear leap = if leap then 2000 else 2001

-- | The number of a day, from 1. The month and the day are clipped to their ranges.
monthAndDayToDayOfYear :: Bool -> Int -> Int -> Int
monthAndDayToDayOfYear leap month = snd . toOrdinalDate . fromGregorian (someYear leap) month

-- | 'monthAndDayToDayOfYear' for a day that exists.
monthAndDayToDayOfYearValid :: Bool -> Int -> Int -> Maybe Int
monthAndDayToDayOfYearValid leap month = fmap (snd . toOrdinalDate) . fromGregorianValid (someYear leap) month

-- | The month and the day of the month.
dayOfYearToMonthAndDay :: Bool -> Int -> (Int, Int)
dayOfYearToMonthAndDay leap number = case toGregorian (fromOrdinalDate (someYear leap) number) of (_, month, day) -> (month, day)

-- | The days in a month.
monthLength :: Bool -> Int -> Int
monthLength = gregorianMonthLength . someYear
