@echo off
rem Sets Ghost Voice up if need be, and plays. Any arguments go to ghost-voice; "uninstall" removes it.
rem It goes only as far as having a Python. installer\start.sh takes the same steps.
setlocal DisableDelayedExpansion
title Ghost Voice
set "installer=%~dp0installer"
if not exist "%installer%\pins.txt" goto still_zipped
for /f "usebackq eol=# delims=" %%p in ("%installer%\pins.txt") do set "%%p"
set "app=%LOCALAPPDATA%\ghost-voice-app"
set "python=%app%\base\Scripts\python.exe"
set "log=%app%\setup.log"
set "tools=%SystemRoot%\System32"
set "PYTHONHOME="
set "PYTHONPATH="
set "VIRTUAL_ENV="
if /i "%~1"=="uninstall" goto uninstall
if not exist "%python%" goto set_up
"%python%" -I -B "%installer%" "%app%" ready 2>nul
if "%errorlevel%"=="0" goto play

:set_up
if "%PROCESSOR_ARCHITECTURE%%PROCESSOR_ARCHITEW6432%"=="x86" goto too_old
if not exist "%app%" mkdir "%app%"
set "heading=Setting up Ghost Voice. This downloads at most %TOTAL_MB% MB, once."
if exist "%app%\installed.json" set "heading=Updating Ghost Voice. Your saved games are kept. This downloads at most %TOTAL_MB% MB, and usually little."
set "UV_PYTHON_INSTALL_DIR=%app%\python"
if not defined UV_CACHE_DIR set "UV_CACHE_DIR=%app%\cache"
set "UV_PYTHON_PREFERENCE=only-managed"
set "UV_PYTHON_DOWNLOADS=automatic"
set "UV_SYSTEM_CERTS=1"

set "uv="
for %%u in (uv.exe) do set "uv=%%~$PATH:u"
if not defined uv goto our_uv
"%uv%" venv --clear --help >nul 2>&1
if "%errorlevel%"=="0" goto have_uv

:our_uv
set "uv=%app%\uv-%UV_RELEASE%.exe"
if exist "%uv%" goto have_uv
if not exist "%tools%\curl.exe" goto too_old
call :show 0 "Fetching the installer"
set "from=%UV_RELEASES%/%UV_RELEASE%"
if defined GHOST_VOICE_MIRROR set "from=%GHOST_VOICE_MIRROR%"
if "%from:~-1%"=="/" set "from=%from:~0,-1%"
set "archive=%from%/uv-x86_64-pc-windows-msvc.zip"
set "scratch=%app%\fetching"
if not exist "%scratch%" mkdir "%scratch%"
rem These tools may misread accents in a path, so they are given none.
pushd "%scratch%"
set "trouble=Could not download uv, which installs the rest."
set "how=--fail --silent --show-error --location --retry 2 --connect-timeout 15 --speed-time 30"
"%tools%\curl.exe" %how% --output published.txt "%archive%.sha256" 2>"%log%"
if not "%errorlevel%"=="0" goto fail_with_log
"%tools%\curl.exe" %how% --output uv.zip "%archive%" 2>"%log%"
if not "%errorlevel%"=="0" goto fail_with_log
"%tools%\certutil.exe" -hashfile uv.zip SHA256 >found.txt
set "published=unpublished"
set "found="
for /f %%s in (published.txt) do set "published=%%s"
for /f "skip=1" %%s in (found.txt) do if not defined found set "found=%%s"
if /i not "%found%"=="%published%" goto wrong_checksum
set "trouble=Could not unpack uv."
"%tools%\tar.exe" -xf uv.zip uv.exe 2>"%log%"
if not "%errorlevel%"=="0" goto fail_with_log
copy /y uv.exe "%uv%" >"%log%"
if not "%errorlevel%"=="0" goto fail_with_log
popd
rmdir /s /q "%scratch%"

:have_uv
call :show %UV_MB% "Fetching Python"
if not exist "%python%" goto fetch_python
"%python%" -I -c pass >nul 2>&1
if "%errorlevel%"=="0" goto have_python

:fetch_python
set "trouble=Could not fetch Python."
rem Windows on ARM runs this build too. The libraries have none of its own.
"%uv%" --directory "%app%" venv --clear --no-project --python cpython-%PYTHON_RELEASE%-windows-x86_64-none base >"%log%" 2>&1
if not "%errorlevel%"=="0" goto fail_with_log

:have_python
"%python%" -I -B "%installer%" "%app%" install "%uv%"
if not "%errorlevel%"=="0" goto fail

:play
"%python%" -I -B "%installer%" "%app%" start %*
set "status=%errorlevel%"
if /i "%~1"=="doctor" goto leave
if "%status%"=="0" exit /b 0
if "%status%"=="130" exit /b 130
goto leave

:uninstall
if not exist "%python%" goto remove
"%python%" -I -B "%installer%" "%app%" uninstall
if not "%errorlevel%"=="0" goto fail

:remove
cd /d "%LOCALAPPDATA%"
if not exist ghost-voice-app exit /b 0
rem This file may be among those to remove, so another process does it just after this one ends.
echo Ghost Voice is removed once this window closes. Close any game first. 1>&2
pause 1>&2
start "" /min "%ComSpec%" /c "ping -n 2 127.0.0.1 >nul & rmdir /s /q ghost-voice-app"
exit /b 0

:show
rem As installer\progress.py draws it, for the little that comes before Python.
set /a "percent=100 * %1 / TOTAL_MB"
set "bar=[                              ]"
if not "%1"=="0" set "bar=[#                             ]"
cls 1>&2
echo %heading% 1>&2
<nul set /p "line=%bar%   %percent%%%  %~2" 1>&2
exit /b 0

:still_zipped
echo This is still inside the zip file. Right-click the zip, choose Extract All, and open this from the new folder. 1>&2
goto fail

:too_old
echo Ghost Voice needs the 64-bit Windows 10 of 2018 or later, or Windows 11. Run Windows Update. 1>&2
goto fail

:wrong_checksum
echo. 1>&2
echo The download of uv does not match its published checksum, so it was not used. 1>&2
echo Open this again, on another network if you can. 1>&2
goto fail

:fail_with_log
echo. 1>&2
echo %trouble% 1>&2
type "%log%" 1>&2
echo Check the connection, and that the disk has room. Then open this again. 1>&2

:fail
set "status=1"

:leave
pause 1>&2
exit /b %status%
