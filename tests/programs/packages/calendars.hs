-- Calendars, clocks and formats of time, on seeded dates.
import Control.Monad
import Data.Time
import Data.Time.Calendar.Easter
import Data.Time.Calendar.Julian
import Data.Time.Calendar.MonthDay
import Data.Time.Calendar.OrdinalDate
import Data.Time.Calendar.WeekDate
import Data.Time.Clock.System
import Data.Time.Clock.TAI
import Data.Time.Format.ISO8601

days :: [Day]
days = [ModifiedJulianDay (n * n * n * 7919 `mod` 90001 - 5000) | n <- [1 .. 12]] ++ [fromGregorian y m d | y <- [-1, 2020, 2021], (m, d) <- [(1, 1), (2, 29), (12, 31)]]

main :: IO ()
main = do
  forM_ (zip3 days (drop 1 days) [0 ..]) $ \(day, other, n) -> do
    let (year, month, _) = toGregorian day
        time = timeToTimeOfDay (fromIntegral (n * n * 977 `mod` 86400) + fromIntegral (n `mod` 3) / 8)
        zoned = ZonedTime (LocalTime day time) (minutesToTimeZone (n * 75 - 600))
        moment = zonedTimeToUTC zoned
        apart = fromIntegral (n - 5) ^ 5 * 17.25 :: NominalDiffTime
        duration = calendarTimeDays (diffGregorianDurationClip day other) <> calendarTimeTime apart
    putStrLn . unwords $ map ($ day) [showOrdinalDate, showWeekDate, showJulian, showJulianYearAndDay, show . mondayStartWeek, show . sundayStartWeek]
    print (fromWeekDate year (3 * n) n, fromWeekDateValid year 53 1, fromMondayStartWeekValid year (n `mod` 2 * 52) 5, fromSundayStartWeek year n 0)
    print (gregorianEaster year, orthodoxEaster year, dayOfYearToMonthAndDay (odd n) (n * 20), addJulianMonthsRollOver 13 day)
    print [diff day other | diff <- [diffGregorianDurationClip, diffGregorianDurationRollOver, diffJulianDurationClip]]
    putStrLn (formatTime defaultTimeLocale "%c|%G%V%u %f %U%w %W|%-j %_5d %^b %10A %0Y %-3m|%z %Ez %-z %Z|%s%Q %3q %5Q %l%P %!" zoned)
    putStrLn (formatTime defaultTimeLocale "%y %b %B %w %d %D %h %0H:%0M:%0S %m %s %Es %2ES %0ES" duration)
    putStrLn (unwords [iso8601Show zoned, iso8601Show moment, show (formatShowM iso8601Format duration), formatShow (hourMinuteFormat BasicFormat) time {todSec = 15}])
    print (iso8601ParseM (iso8601Show moment) == Just moment, (formatShowM iso8601Format duration >>= iso8601ParseM) == Just duration)
    when (year > 0) $ print [parseTime defaultTimeLocale f (formatTime defaultTimeLocale f day) == Just day | f <- ["%G-W%V-%u", "%Y %j", "%Y %U %a", "%Y %W %w", "%e %B %Y"]]
    print (utcToSystemTime moment, systemToTAITime (utcToSystemTime moment), localTimeToUT1 15 (LocalTime day time), timeToDaysAndTimeOfDay apart)
  print (parseTimeM True defaultTimeLocale "%h:%M:%ES" "100:02:03.5" :: Maybe NominalDiffTime)
  print (mapM iso8601ParseM ["P1Y2W", "P0D"] :: Maybe [CalendarDiffDays], iso8601ParseM "2020-02-30" :: Maybe Day)
  let leaps day = Just (if day > fromGregorian 2016 12 31 then 37 else 36)
      leap = UTCTime (fromGregorian 2016 12 31) 86400.5
  print (utcToTAITime leaps leap, utcToTAITime leaps leap >>= taiToUTCTime leaps, systemToUTCTime (utcToSystemTime leap))
