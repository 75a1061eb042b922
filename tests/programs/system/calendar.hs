-- Dates and times are computed, shown, formatted and parsed.
import Data.Time
import Data.Time.Clock.POSIX

main :: IO ()
main = do
  let moment = posixSecondsToUTCTime 1609459199.25
      days = [fromGregorian 2000 2 29, fromGregorian 1900 2 29, fromGregorian (-1) 12 31, ModifiedJulianDay 0]
  print [(day, toModifiedJulianDay day, dayOfWeek day, addGregorianYearsRollOver 1 day) | day <- days]
  print (moment, addUTCTime 1 moment, diffUTCTime moment (posixSecondsToUTCTime 0), read (show moment) == moment)
  print (utcToZonedTime (minutesToTimeZone 330) moment, fromGregorianValid 2021 2 29, [Saturday .. Monday])
  mapM_ (\format -> putStrLn (formatTime defaultTimeLocale format (addUTCTime 216001 moment)))
    ["%c|%D|%r|%s", "%A %B %-d %_m %j %U %W %G-%V-%u", "%^a %S%Q %q %3Q %z %Ez %%"]
  print (map (parseTimeM True defaultTimeLocale "%d %b %Y %I:%M %p %z") ["03 feb 2001 12:05 AM +0100", "30 Feb"] :: [Maybe UTCTime])
