@echo off
rem Double-click this on Windows to start cardlab. The first time, it sets cardlab up.
rem Its lines must end in CR LF. It has no bracketed blocks, which a folder's name could break.
setlocal
title cardlab
if not exist "%~dp0scripts\start.py" goto zipped

rem The Microsoft Store's stand-in for Python fails this check, as an old Python does.
set "CHECK=import sys; sys.exit(sys.version_info < (3, 11))"
set "FOUND=py -3"
call %FOUND% -c "%CHECK%" >nul 2>nul
if %errorlevel%==0 goto run
set "FOUND=python"
call %FOUND% -c "%CHECK%" >nul 2>nul
if %errorlevel%==0 goto run

echo cardlab needs Python 3.11 or newer, and this computer has none, or an older one.
echo Install it from https://www.python.org/downloads/ and then open this file again.
goto wait

:zipped
echo This file needs the rest of cardlab's folder. If that is in a zip, right-click the zip,
echo choose Extract All, and open this file in the new folder.
goto wait

:run
call %FOUND% "%~dp0scripts\start.py" %*
if %errorlevel%==0 exit /b 0
echo.
echo cardlab has stopped. The reason is above.

:wait
echo.
pause
exit /b 1
