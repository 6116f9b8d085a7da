#pragma once

#include <type_traits>

namespace sdl::gpu {

/// Calls `visit` with all the members of a plain struct. One with a base, a reference, a constructor or a
/// private member does not compile, and must list its members itself.
template <class T, class Visit>
void with_members(const T& value, Visit visit) {
  static_assert(std::is_aggregate_v<T>);
  // A struct has as many members as the longest list of empty braces that makes one.
  // clang-format off
#define SDL_4 {},{},{},{}
#define SDL_LIST(...) __VA_ARGS__
#define SDL_TRY(braces, ...) \
  if constexpr (requires { T{SDL_LIST braces}; }) { const auto& [__VA_ARGS__] = value; visit(__VA_ARGS__); } else
  SDL_TRY((SDL_4,SDL_4,SDL_4,SDL_4,SDL_4,SDL_4,{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,w,x,y,z,A)
  SDL_TRY((SDL_4,SDL_4,SDL_4,SDL_4,SDL_4,SDL_4,{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,w,x,y,z)
  SDL_TRY((SDL_4,SDL_4,SDL_4,SDL_4,SDL_4,SDL_4), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,w,x,y)
  SDL_TRY((SDL_4,SDL_4,SDL_4,SDL_4,SDL_4,{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,w,x)
  SDL_TRY((SDL_4,SDL_4,SDL_4,SDL_4,SDL_4,{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,w)
  SDL_TRY((SDL_4,SDL_4,SDL_4,SDL_4,SDL_4,{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u)
  SDL_TRY((SDL_4,SDL_4,SDL_4,SDL_4,SDL_4), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t)
  SDL_TRY((SDL_4,SDL_4,SDL_4,SDL_4,{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s)
  SDL_TRY((SDL_4,SDL_4,SDL_4,SDL_4,{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r)
  SDL_TRY((SDL_4,SDL_4,SDL_4,SDL_4,{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q)
  SDL_TRY((SDL_4,SDL_4,SDL_4,SDL_4), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p)
  SDL_TRY((SDL_4,SDL_4,SDL_4,{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o)
  SDL_TRY((SDL_4,SDL_4,SDL_4,{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n)
  SDL_TRY((SDL_4,SDL_4,SDL_4,{}), a,b,c,d,e,f,g,h,i,j,k,l,m)
  SDL_TRY((SDL_4,SDL_4,SDL_4), a,b,c,d,e,f,g,h,i,j,k,l)
  SDL_TRY((SDL_4,SDL_4,{},{},{}), a,b,c,d,e,f,g,h,i,j,k)
  SDL_TRY((SDL_4,SDL_4,{},{}), a,b,c,d,e,f,g,h,i,j)
  SDL_TRY((SDL_4,SDL_4,{}), a,b,c,d,e,f,g,h,i)
  SDL_TRY((SDL_4,SDL_4), a,b,c,d,e,f,g,h)
  SDL_TRY((SDL_4,{},{},{}), a,b,c,d,e,f,g)
  SDL_TRY((SDL_4,{},{}), a,b,c,d,e,f)
  SDL_TRY((SDL_4,{}), a,b,c,d,e)
  SDL_TRY((SDL_4), a,b,c,d)
  SDL_TRY(({},{},{}), a,b,c)
  SDL_TRY(({},{}), a,b)
  SDL_TRY(({}), a)
  static_assert(std::is_empty_v<T>);
#undef SDL_TRY
#undef SDL_LIST
#undef SDL_4
  // clang-format on
}

}  // namespace sdl::gpu
